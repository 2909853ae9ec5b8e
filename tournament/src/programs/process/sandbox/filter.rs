//! A seccomp program that refuses System V shared memory and message queues. They hold memory
//! which belongs to no process, so the supervisor could not count it.

use crate::model::{Result, usage};

/// The program, in the form that bubblewrap reads.
#[cfg(all(target_os = "linux", target_endian = "little"))]
pub fn bytes() -> Result<Vec<u8>> {
    use seccompiler::{BackendError, BpfProgram, SeccompAction, SeccompFilter, sock_filter};

    let compile = || -> Result<BpfProgram, BackendError> {
        let refused = [libc::SYS_shmget, libc::SYS_msgget].map(|call| (call as _, Vec::new()));
        // After `ENOSYS`, libraries turn to `/dev/shm`.
        let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
        let processor = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(refused.into(), SeccompAction::Allow, refusal, processor)?.try_into()
    };
    let program = compile().map_err(|error| usage!("the sandbox does not work here: {error}"))?;
    let encode = |step: &sock_filter| {
        [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat()
    };
    Ok(program.iter().flat_map(encode).collect())
}

#[cfg(not(all(target_os = "linux", target_endian = "little")))]
pub fn bytes() -> Result<Vec<u8>> {
    Err(usage!("the sandbox needs Linux on x86-64, ARM64 or RISC-V"))
}
