//! Ctrl-C and TERM, which end the command at once except while it has something to finish.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

/// Whether a signal ends the process as it arrives.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The number of the last signal that did not, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

fn install_handlers() -> io::Result<()> {
    static ARE_INSTALLED: Mutex<bool> = Mutex::new(false);
    let mut are_installed = ARE_INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
    if !std::mem::replace(&mut *are_installed, true) {
        for signal in SIGNALS {
            flag::register_conditional_default(signal, IS_FATAL.clone())?;
            flag::register_usize(signal, PENDING.clone(), signal as usize)?;
        }
    }
    Ok(())
}

/// Runs the short `task` to its end. A signal that arrives meanwhile takes effect after it.
pub(crate) fn deferred<T>(task: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    install_handlers()?;
    let earlier = PENDING.load(Ordering::SeqCst);
    let was_fatal = IS_FATAL.swap(false, Ordering::SeqCst);
    let outcome = task();
    IS_FATAL.store(was_fatal, Ordering::SeqCst);
    let signal = PENDING.load(Ordering::SeqCst);
    if was_fatal && signal != earlier {
        low_level::emulate_default_handler(signal as i32)?;
    }
    outcome
}

/// From now on the first signal only makes [`is_requested`] true, and a second ends the command.
pub(crate) fn catch_first() -> io::Result<()> {
    install_handlers()?;
    IS_FATAL.store(false, Ordering::SeqCst);
    SIGNALS.into_iter().try_for_each(|signal| flag::register(signal, IS_FATAL.clone()).map(drop))
}

/// Whether the command has been asked to end.
pub(crate) fn is_requested() -> bool {
    PENDING.load(Ordering::SeqCst) != 0
}
