//! Opening the window, and listening to it.

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::{InputCallback, Key, MouseButton, MouseMode, Window, WindowOptions};

use super::input::{Event, Input, WindowState};
use super::keys::Action;
use super::platform::Platform;
use crate::failure::{Failure, Outcome};

/// The largest window that is opened, so that it fits on common screens.
const MAX_OPENING: [f64; 2] = [1_600.0, 900.0];
/// A frame for a few LEDs opens at least this large on one side.
const MIN_OPENING: f64 = 480.0;
/// A strip of LEDs leaves this much for the text above and below it.
const MIN_HEIGHT: usize = 200;

/// A window that suits a scene's `frame`, and its keyboard and mouse.
pub(super) fn open(frame: [u32; 2]) -> Outcome<(Window, Controls)> {
    let [width, height] = frame.map(f64::from);
    let enlarged = (MIN_OPENING / width.max(height)).ceil();
    let zoom = enlarged.min(MAX_OPENING[0] / width).min(MAX_OPENING[1] / height);
    let [width, height] = [width, height].map(|side| (side * zoom).ceil() as usize);
    let height = height.max(MIN_HEIGHT);
    let options = WindowOptions { resize: true, ..WindowOptions::default() };
    let platform = Platform::open().map_err(Failure::NoDisplay)?;
    let mut window =
        Window::new("Pyrotick", width, height, options).map_err(|error| match error {
            minifb::Error::WindowCreate(reason) => Failure::NoDisplay(reason),
            error => Failure::NoDisplay(error.to_string()),
        })?;
    // This only rests the processor. The player keeps the time.
    window.set_target_fps(60);
    let (sender, events) = mpsc::channel();
    window.set_input_callback(Box::new(Listener(sender)));
    Ok((window, Controls { events, input: Input::default(), platform }))
}

pub(super) struct Controls {
    /// Polling would lose a tap that is shorter than a frame.
    events: Receiver<Event>,
    input: Input,
    platform: Platform,
}

impl Controls {
    /// What has been asked for since the last call.
    pub(super) fn actions(&mut self, window: &mut Window) -> Vec<Action> {
        let state = WindowState {
            has_focus: Platform::has_focus(window),
            has_pointer: window.get_unscaled_mouse_pos(MouseMode::Discard).is_some(),
            is_left_down: window.get_mouse_down(MouseButton::Left),
            is_right_down: window.get_mouse_down(MouseButton::Right),
        };
        self.input.read(&self.events.try_iter().collect::<Vec<_>>(), state, &self.platform)
    }

    /// Where the mouse is in the window. A drag that leaves it goes on along its edge.
    pub(super) fn pointer(&self, window: &Window) -> Option<(f32, f32)> {
        let mode = if self.input.is_dragging() { MouseMode::Clamp } else { MouseMode::Discard };
        window.get_unscaled_mouse_pos(mode)
    }
}

/// Sending fails only once the viewer has quit, when nothing is left to do.
struct Listener(Sender<Event>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        _ = char::from_u32(code).map(|character| self.0.send(Event::Typed(character)));
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        _ = self.0.send(if is_down { Event::Down(key) } else { Event::Up(key) });
    }
}
