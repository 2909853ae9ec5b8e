//! What stands between wbw and a bot. It ends the bot and all that the bot started when it is told
//! to, and when its line to wbw closes, which the kernel sees to even after `kill -9`.

mod caps;
mod family;
mod watch;

use std::io::{self, IoSlice, IoSliceMut, PipeReader, PipeWriter};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode, Stdio};
use std::{env, thread};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use self::watch::Keeper;
use super::host_limits;
use super::invocation::Invocation;

const MARK: &str = "--keep-a-bot";

/// The bot's ends of its pipes.
pub struct Streams {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub stderr: PipeWriter,
}

/// Starts this executable again. Its standard input is the line, and the bot's is sent along that.
pub fn as_process(
    invocation: &Invocation,
    streams: Streams,
    line: &UnixStream,
    far_end: UnixStream,
) -> io::Result<Child> {
    send_input(line, &streams.stdin)?;
    // This path still works after a rebuild has replaced the file, and `pkill wbw` misses it.
    let ourselves =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
    let mut keeper = Command::new(ourselves);
    keeper.arg0("bot-keeper").arg(MARK).arg(invocation.cap_mib.unwrap_or(0).to_string());
    keeper.args(&invocation.words).current_dir(&invocation.folder);
    keeper.envs(invocation.environment.iter().cloned());
    keeper.stdin(OwnedFd::from(far_end)).stdout(streams.stdout).stderr(streams.stderr);
    // Ctrl-C in the terminal is for wbw alone.
    keeper.process_group(0).spawn()
}

/// The thread lasts as long as the bot, since a sandbox dies with the thread that started it.
pub fn as_thread(invocation: &Invocation, streams: Streams, line: UnixStream) -> io::Result<()> {
    let keeper = Keeper { line, cap_mib: invocation.cap_mib, is_process: false };
    let (mut bot, errors) = (invocation.command(), streams.stderr.try_clone()?);
    bot.stdin(streams.stdin).stdout(streams.stdout).stderr(streams.stderr);
    thread::Builder::new().spawn(move || keeper.keep(&mut bot, errors)).map(drop)
}

/// If this process was started as a keeper, is one until the bot ends.
pub fn serve_if_asked() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == MARK)?;
    let cap_mib = words.next()?.to_str()?.parse().ok().filter(|&cap| cap > 0);
    let mut bot = Command::new(words.next()?);
    let serve = || {
        host_limits::lift_soft_limits();
        let line = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        bot.args(words).stdin(receive_input(&line)?);
        // Orphans come to us, so none escapes by leaving its process group.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Keeper { line, cap_mib, is_process: true }.keep(&mut bot, io::stderr());
        io::Result::Ok(ExitCode::SUCCESS)
    };
    Some(serve().unwrap_or(ExitCode::FAILURE))
}

fn send_input(line: &UnixStream, input: &PipeReader) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let (mut parcel, files) = (SendAncillaryBuffer::new(&mut space), [input.as_fd()]);
    parcel.push(SendAncillaryMessage::ScmRights(&files));
    sendmsg(line, &[IoSlice::new(&[0])], &mut parcel, SendFlags::empty())?;
    Ok(())
}

fn receive_input(line: &UnixStream) -> io::Result<Stdio> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut parcel = RecvAncillaryBuffer::new(&mut space);
    recvmsg(line, &mut [IoSliceMut::new(&mut [0])], &mut parcel, RecvFlags::empty())?;
    let input = parcel.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    let input = input.ok_or(io::ErrorKind::InvalidData)?;
    rustix::io::fcntl_setfd(&input, rustix::io::FdFlags::CLOEXEC)?;
    Ok(input.into())
}
