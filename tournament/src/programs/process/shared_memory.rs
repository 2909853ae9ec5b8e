//! Memory that wbw writes and a program reads, which spares a large message its way through a pipe.
//! Nothing is ever read from it here, so a program cannot reach wbw through it.

use std::os::fd::OwnedFd;

use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, ftruncate, memfd_create};
use rustix::process::{Resource, getrlimit};

/// Enough for the turns of any usual batch. Only the pages that are written take up memory.
const BYTES: u64 = 4 << 20;

/// Returns the program's file too, which can only be read.
pub fn create() -> Option<(MmapMut, OwnedFd)> {
    // `ulimit -f` holds for this file too, and passing it would end wbw with a signal.
    if getrlimit(Resource::Fsize).current.is_some_and(|limit| limit < BYTES) {
        return None;
    }
    let file = memfd_create("wbw-turns", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING).ok()?;
    ftruncate(&file, BYTES).ok()?;
    // SAFETY: nobody else has the file until it is sealed. From then on the kernel lets nobody
    // resize it, nor write to it but through this map.
    #[expect(unsafe_code, reason = "there is no safe way to map a file")]
    let map = unsafe { MmapMut::map_mut(&file) }.ok()?;
    let fixed_size = SealFlags::SHRINK | SealFlags::GROW;
    fcntl_add_seals(&file, fixed_size | SealFlags::FUTURE_WRITE | SealFlags::SEAL).ok()?;
    Some((map, file))
}

#[test]
fn a_program_can_read_its_file_and_can_change_nothing() {
    use std::os::unix::fs::FileExt;

    let (mut memory, file) = create().unwrap();
    memory[..5].copy_from_slice(b"turns");
    let file = std::fs::File::from(file);
    let mut read = [0; 5];
    file.read_exact_at(&mut read, 0).unwrap();
    assert_eq!(&read, b"turns");
    assert!(file.write_at(b"x", 0).is_err() && file.set_len(0).is_err());
}
