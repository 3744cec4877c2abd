//! The serial port and two timers of an nRF51, as on a BBC micro:bit. Their interrupts hand their work to the main
//! loop through queues, so none of them ever touches a simulation.

use core::cell::RefCell;
use core::fmt;
use core::sync::atomic::{AtomicU32, Ordering};
use core::time::Duration;

use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use heapless::spsc::{Consumer, Producer, Queue};
use nrf51_pac::{Interrupt, Peripherals, TIMER0, TIMER1, UART0, interrupt, timer0};

const FRAME_MICROS: u32 = 16_667;
/// How often the interrupt that stands for a button or a sensor comes, at 31,250 counts a second.
const BURST_COUNTS: u32 = 62_500;
/// The pins of the micro:bit's USB serial port.
const TX_PIN: u32 = 24;
const RX_PIN: u32 = 25;

/// What the interrupts own.
struct Shared {
    uart: UART0,
    frame_timer: TIMER0,
    burst_timer: TIMER1,
    bytes: Producer<'static, u8>,
    bursts: Producer<'static, [u8; 2]>,
}

static SHARED: Mutex<RefCell<Option<Shared>>> = Mutex::new(RefCell::new(None));
static FRAMES: AtomicU32 = AtomicU32::new(0);

fn shared<T>(work: impl FnOnce(&mut Shared) -> T) -> Option<T> {
    critical_section::with(|token| SHARED.borrow_ref_mut(token).as_mut().map(work))
}

pub struct Board {
    /// The LEDs at which bursts have been asked for.
    pub bursts: Consumer<'static, [u8; 2]>,
    bytes: Consumer<'static, u8>,
    frames: u32,
}

impl Board {
    #[expect(
        unsafe_code,
        reason = "the chip's crate cannot check a whole register, or who shares an interrupt"
    )]
    pub fn start() -> Self {
        // At 115,200 baud, 192 bytes come in each frame.
        let (Some(chip), Some(bytes), Some(bursts)) = (
            Peripherals::take(),
            cortex_m::singleton!(: Queue<u8, 512> = Queue::new()),
            cortex_m::singleton!(: Queue<[u8; 2], 8> = Queue::new()),
        ) else {
            panic!()
        };
        let ((byte_sink, bytes), (burst_sink, bursts)) = (bytes.split(), bursts.split());

        let uart = chip.UART0;
        chip.GPIO.pin_cnf[TX_PIN as usize].write(|pin| pin.dir().output());
        chip.GPIO.pin_cnf[RX_PIN as usize].write(|pin| pin.input().connect());
        uart.baudrate.write(|rate| rate.baudrate().baud115200());
        let start = |timer: &timer0::RegisterBlock, prescaler, counts| {
            timer.shorts.write(|shorts| shorts.compare0_clear().enabled());
            timer.intenset.write(|events| events.compare0().set());
            // SAFETY: these are values that the nRF51's manual allows.
            unsafe {
                timer.prescaler.write(|register| register.bits(prescaler));
                timer.cc[0].write(|register| register.bits(counts));
                timer.tasks_start.write(|task| task.bits(1));
            }
        };
        start(&chip.TIMER0, 4, FRAME_MICROS);
        start(&chip.TIMER1, 9, BURST_COUNTS);
        // SAFETY: so are these.
        unsafe {
            uart.pseltxd.write(|pin| pin.bits(TX_PIN));
            uart.pselrxd.write(|pin| pin.bits(RX_PIN));
            uart.enable.write(|register| register.enable().enabled());
            uart.tasks_starttx.write(|task| task.bits(1));
            uart.tasks_startrx.write(|task| task.bits(1));
        }

        let (frame_timer, burst_timer) = (chip.TIMER0, chip.TIMER1);
        let all = Shared { uart, frame_timer, burst_timer, bytes: byte_sink, bursts: burst_sink };
        critical_section::with(|token| SHARED.replace(token, Some(all)));
        for interrupt in [Interrupt::UART0, Interrupt::TIMER0, Interrupt::TIMER1] {
            // SAFETY: the handlers share nothing but through a mutex, an atomic and the queues.
            unsafe { NVIC::unmask(interrupt) };
        }
        Self { bursts, bytes, frames: 0 }
    }

    /// Sleeps until the next frame is due, and returns the time since the last.
    pub fn wait_for_frame(&mut self) -> Duration {
        shared(|it| it.uart.intenset.write(|events| events.rxdrdy().set()));
        while FRAMES.load(Ordering::Relaxed) == self.frames {
            cortex_m::asm::wfi();
        }
        let last = core::mem::replace(&mut self.frames, FRAMES.load(Ordering::Relaxed));
        Duration::from_nanos(u64::from(
            self.frames.wrapping_sub(last).min(60) * FRAME_MICROS * 1_000,
        ))
    }

    pub fn next_byte(&mut self) -> Option<u8> {
        self.bytes.dequeue()
    }
}

impl fmt::Write for Board {
    #[expect(unsafe_code, reason = "the chip's crate cannot check a whole register")]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            shared(|it| {
                it.uart.events_txdrdy.reset();
                // SAFETY: any byte can be sent.
                it.uart.txd.write(|register| unsafe { register.bits(byte.into()) });
            });
            while shared(|it| it.uart.events_txdrdy.read().bits() == 0) == Some(true) {}
        }
        Ok(())
    }
}

#[interrupt]
fn UART0() {
    shared(|Shared { uart, bytes, .. }| {
        if bytes.ready() {
            uart.events_rxdrdy.reset();
            _ = bytes.enqueue(uart.rxd.read().bits() as u8);
        } else {
            // The port holds on to the byte until the next frame. If it loses any, the file fails its checksum.
            uart.intenclr.write(|events| events.rxdrdy().clear());
        }
    });
}

#[interrupt]
fn TIMER0() {
    shared(|it| it.frame_timer.events_compare[0].reset());
    FRAMES.store(FRAMES.load(Ordering::Relaxed).wrapping_add(1), Ordering::Relaxed);
}

#[interrupt]
fn TIMER1() {
    static mut COUNT: u8 = 0;
    *COUNT = COUNT.wrapping_add(1);
    let led = [8 + COUNT.wrapping_mul(7) % 16, 8 + COUNT.wrapping_mul(3) % 8];
    shared(|it| {
        it.burst_timer.events_compare[0].reset();
        // If the main loop is seven bursts behind, one more would not be seen.
        _ = it.bursts.enqueue(led);
    });
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}
