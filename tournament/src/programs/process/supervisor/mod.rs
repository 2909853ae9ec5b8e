//! What stands between wbw and a bot. It ends the bot and all that the bot started when it is told
//! to, and when its socket to wbw closes, which the kernel sees to even after `kill -9`.

mod activity;
mod caps;
mod process_tree;
mod supervise;

use std::io::{self, IoSlice, IoSliceMut, PipeReader, PipeWriter};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode};
use std::{env, thread};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use self::supervise::Supervisor;
use super::host_limits;
use super::job::Job;

const FLAG: &str = "--supervise-a-bot";

/// The bot's ends of its pipes.
pub struct Streams {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub stderr: PipeWriter,
}

/// Starts this executable again. Its standard input is the socket. The bot's is sent along that,
/// with any further file that the bot is to inherit, whose number becomes its last argument.
pub fn as_process(
    job: &Job,
    streams: Streams,
    inherited: Option<OwnedFd>,
    socket: &UnixStream,
    far_end: UnixStream,
) -> io::Result<Child> {
    send_files(socket, &Vec::from_iter([streams.stdin.into()].into_iter().chain(inherited)))?;
    // This path still works after a rebuild has replaced the file, and `pkill wbw` misses it.
    let ourselves =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
    let mut supervisor = Command::new(ourselves);
    supervisor.arg0("bot-supervisor").arg(FLAG).arg(job.cap_mib.unwrap_or(0).to_string());
    supervisor.arg(&job.program).args(job.arguments.iter().map(|it| &it.text));
    supervisor.envs(job.environment.iter().cloned()).current_dir(job.working_folder());
    supervisor.stdin(OwnedFd::from(far_end)).stdout(streams.stdout).stderr(streams.stderr);
    // Ctrl-C in the terminal is for wbw alone.
    supervisor.process_group(0).spawn()
}

/// The thread lasts as long as the bot, since a sandbox dies with the thread that started it.
/// Returns the bot's number, if it started.
pub fn as_thread(job: &Job, streams: Streams, socket: UnixStream) -> io::Result<Option<u32>> {
    let supervisor = Supervisor { socket, cap_mib: job.cap_mib, is_process: false };
    let mut bot = job.command();
    let errors = streams.stderr.try_clone()?;
    bot.stdin(streams.stdin).stdout(streams.stdout).stderr(streams.stderr);
    let (sender, pid) = std::sync::mpsc::channel();
    let started = move |pid| sender.send(pid).unwrap_or_default();
    thread::Builder::new().spawn(move || supervisor.supervise(&mut bot, errors, started))?;
    Ok(pid.recv().ok())
}

/// If this process was started as a supervisor, is one until the bot ends.
pub fn serve_if_asked() -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == FLAG)?;
    let cap_mib = words.next()?.to_str()?.parse().ok().filter(|&cap| cap > 0);
    let mut bot = Command::new(words.next()?);
    let serve = || {
        host_limits::lift_soft_limits();
        let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        let mut files = receive_files(&socket)?.into_iter();
        let input = files.next().ok_or(io::ErrorKind::InvalidData)?;
        rustix::io::fcntl_setfd(&input, rustix::io::FdFlags::CLOEXEC)?;
        let inherited = files.next();
        bot.args(words).args(inherited.iter().map(|file| file.as_raw_fd().to_string()));
        bot.stdin(input);
        // Orphans come to us, so none escapes by leaving its process group.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Supervisor { socket, cap_mib, is_process: true }.supervise(&mut bot, io::stderr(), drop);
        io::Result::Ok(ExitCode::SUCCESS)
    };
    Some(serve().unwrap_or(ExitCode::FAILURE))
}

fn send_files(socket: &UnixStream, files: &[OwnedFd]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    let files: Vec<_> = files.iter().map(AsFd::as_fd).collect();
    control.push(SendAncillaryMessage::ScmRights(&files));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

/// A child inherits each of them.
fn receive_files(socket: &UnixStream) -> io::Result<Vec<OwnedFd>> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty())?;
    Ok(match control.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(files)) => files.collect(),
        _ => Vec::new(),
    })
}
