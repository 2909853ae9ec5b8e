//! A seccomp program that refuses two things. System V shared memory and message queues hold memory
//! which belongs to no process, so the supervisor could not count it. In a user namespace of its own,
//! a bot could mount such memory.

use crate::model::{Result, usage};

/// The program, in the form that bubblewrap reads.
#[cfg(all(target_os = "linux", target_endian = "little"))]
pub fn bytes() -> Result<Vec<u8>> {
    use seccompiler::{
        BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
        SeccompFilter, SeccompRule, sock_filter,
    };

    /// On x86-64, each call has a second number with this bit set.
    const X32: libc::c_long = 0x4000_0000;

    let compile = || -> Result<BpfProgram, BackendError> {
        let flag = libc::CLONE_NEWUSER as u64;
        let has_flag = SeccompCmpOp::MaskedEq(flag);
        let condition = SeccompCondition::new(0, SeccompCmpArgLen::Dword, has_flag, flag)?;
        let with_flag = vec![SeccompRule::new(vec![condition])?];
        let refused = [
            (libc::SYS_shmget, Vec::new()),
            (libc::SYS_msgget, Vec::new()),
            (libc::SYS_unshare, with_flag.clone()),
            (libc::SYS_clone, with_flag),
            // A filter cannot read its flags.
            (libc::SYS_clone3, Vec::new()),
        ];
        let refused = refused
            .into_iter()
            .flat_map(|(call, rules)| [(call as _, rules.clone()), ((call | X32) as _, rules)]);
        // After `ENOSYS`, libraries turn to `/dev/shm` and to `clone`.
        let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
        let processor = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(refused.collect(), SeccompAction::Allow, refusal, processor)?.try_into()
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
