//! A seccomp program that refuses System V shared memory and message queues. They hold memory
//! which belongs to no process, so the keeper could not count it.

/// The processor's code for seccomp, and its numbers for `shmget` and `msgget`.
const CALLS: (u32, u32, u32) =
    if cfg!(target_arch = "aarch64") { (0xC000_00B7, 194, 186) } else { (0xC000_003E, 29, 68) };

const LOAD: u16 = 0x20;
const JUMP_IF_EQUAL: u16 = 0x15;
const RETURN: u16 = 0x06;
const CALL_AT: u32 = 0;
const PROCESSOR_AT: u32 = 4;
const ALLOW: u32 = 0x7FFF_0000;
/// Fails the call with `ENOSYS`, after which libraries turn to `/dev/shm`.
const REFUSE: u32 = 0x0005_0000 | 38;

pub fn bytes() -> Vec<u8> {
    let (processor, shmget, msgget) = CALLS;
    // An operation, how many steps it skips if true and if false, and its value.
    let steps: [(u16, [u8; 2], u32); 7] = [
        (LOAD, [0, 0], PROCESSOR_AT),
        (JUMP_IF_EQUAL, [0, 3], processor),
        (LOAD, [0, 0], CALL_AT),
        (JUMP_IF_EQUAL, [2, 0], shmget),
        (JUMP_IF_EQUAL, [1, 0], msgget),
        (RETURN, [0, 0], ALLOW),
        (RETURN, [0, 0], REFUSE),
    ];
    steps
        .map(|(op, skips, value)| [&op.to_ne_bytes()[..], &skips, &value.to_ne_bytes()].concat())
        .concat()
}
