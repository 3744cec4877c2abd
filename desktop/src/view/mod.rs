//! The window: turns keys into commands and time into ticks, and shows the pixels.

mod keys;
mod playlist;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use minifb::{MouseButton, MouseMode, Window, WindowOptions};
use pyrotick::Color;
use pyrotick_player::{Buttons, Corner, Overlay, Painter, Player};

use self::keys::{Action, HELP, Keyboard};
use self::playlist::Playlist;
use crate::arguments::View;
use crate::failure::{Failure, Outcome, say};
use crate::recorder::Recorder;
use crate::{files, pictures};

const TEXT: Color = Color::hex(0xd8dee9);
const TROUBLE: Color = Color::hex(0xff6b6b);
const CAUTION: Color = Color::hex(0xffc857);
const NOTICE_TIME: Duration = Duration::from_secs(4);

/// The largest window that is opened, so that it fits on common screens.
const MAX_OPENING: [f64; 2] = [1_600.0, 900.0];
/// A frame for a few LEDs opens at least this large on one side.
const MIN_OPENING: f64 = 480.0;

pub(crate) fn run(view: &View) -> Outcome {
    let mut playlist = Playlist::starting_at(&view.source);
    let player = Player::new(playlist.load()?, view.play.options())?;
    let recorder = Recorder::new(view.record.as_deref(), player.source())?;
    let is_interrupted = recorder.catch_interruptions()?;
    let mut window = open_window(player.scene().frame())?;
    let keyboard = Keyboard::attach(&mut window);
    let mut viewer = Viewer {
        window,
        player,
        playlist,
        painter: Painter::new(view.background),
        pixels: Vec::new(),
        title: String::new(),
        has_focus: false,
        shows_hud: true,
        shows_help: false,
        notice: ("H shows the keys".into(), Instant::now()),
        step_seconds: 0.0,
        draw_seconds: 0.0,
    };
    let outcome = viewer
        .run(&keyboard, |ticks| is_interrupted() || view.ticks.is_some_and(|limit| ticks >= limit));
    recorder.save(|| viewer.player.replay()).and(outcome)
}

fn open_window(frame: [u32; 2]) -> Outcome<Window> {
    let [width, height] = frame.map(f64::from);
    let enlarged = (MIN_OPENING / width.max(height)).ceil();
    let zoom = enlarged.min(MAX_OPENING[0] / width).min(MAX_OPENING[1] / height);
    let [width, height] = [width, height].map(|side| (side * zoom).ceil() as usize);
    let options = WindowOptions { resize: true, ..WindowOptions::default() };
    let mut window =
        Window::new("Pyrotick", width, height, options).map_err(|error| match error {
            minifb::Error::WindowCreate(reason) => Failure::NoDisplay(reason),
            error => Failure::NoDisplay(error.to_string()),
        })?;
    // This only rests the processor. The player keeps the time.
    window.set_target_fps(60);
    Ok(window)
}

struct Viewer {
    window: Window,
    player: Player,
    playlist: Playlist,
    painter: Painter,
    pixels: Vec<u32>,
    title: String,
    has_focus: bool,
    shows_hud: bool,
    shows_help: bool,
    /// A line that shows for a while, and since when.
    notice: (String, Instant),
    step_seconds: f64,
    draw_seconds: f64,
}

impl Viewer {
    fn run(&mut self, keyboard: &Keyboard, is_over_after: impl Fn(u64) -> bool) -> Outcome {
        let (mut last_frame, mut ticks) = (Instant::now(), 0);
        while self.window.is_open() && !is_over_after(ticks) {
            for action in keyboard.actions() {
                if action == Action::Quit {
                    return Ok(());
                }
                self.act(action);
            }
            if self.playlist.has_changed() {
                self.load();
            }
            self.watch_focus();
            self.read_mouse();
            let now = Instant::now();
            ticks += u64::from(self.advance(now - last_frame));
            last_frame = now;
            self.show()?;
        }
        Ok(())
    }

    fn size(&self) -> [usize; 2] {
        <[usize; 2]>::from(self.window.get_size()).map(|side| side.max(1))
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Play(command) => self.player.obey(command),
            Action::Button(button, is_down) => self.player.set_buttons(button, is_down),
            Action::Arrow(_, true, count) if !self.player.is_game() => {
                self.act(Action::Skip(count))
            }
            Action::Arrow(button, is_down, _) => self.player.set_buttons(button, is_down),
            Action::Skip(count) => {
                self.playlist.skip(count);
                self.load();
            }
            Action::ToggleHud => self.shows_hud = !self.shows_hud,
            Action::ToggleHelp => self.shows_help = !self.shows_help,
            Action::Screenshot => {
                let line = match self.take_screenshot() {
                    Ok(path) => format!("saved {}", path.display()),
                    Err(Failure::Error(message)) => format!("error: {message}"),
                    Err(_) => return,
                };
                say(&line);
                self.notice = (line, Instant::now());
            }
            Action::Quit => {}
        }
    }

    fn load(&mut self) {
        self.player.load(self.playlist.load());
        if let Some(error) = self.player.error() {
            say(format_args!("error: {error}"));
        }
    }

    /// Another window gets the release of a key that is held as the focus leaves.
    fn watch_focus(&mut self) {
        let has_focus = self.window.is_active();
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.player.set_buttons(Buttons::ALL, false);
        }
    }

    fn read_mouse(&mut self) {
        let camera = Painter::camera(self.player.scene(), self.size());
        let is_dragging = self.window.get_mouse_down(MouseButton::Left);
        let pointer = self.window.get_unscaled_mouse_pos(if is_dragging {
            MouseMode::Clamp
        } else {
            MouseMode::Discard
        });
        self.player.point_at(pointer.map(|pointer| camera.to_world(pointer)));
        self.player.set_buttons(Buttons::GRAB, is_dragging);
        self.player.set_buttons(Buttons::BURST, self.window.get_mouse_down(MouseButton::Right));
    }

    fn advance(&mut self, elapsed: Duration) -> u32 {
        let start = Instant::now();
        let ticks = self.player.advance(elapsed.as_secs_f64());
        if ticks > 0 {
            smooth(&mut self.step_seconds, start.elapsed() / ticks);
        }
        ticks
    }

    fn show(&mut self) -> Outcome {
        let size @ [width, height] = self.size();
        self.pixels.resize(width * height, 0);
        let start = Instant::now();
        self.painter.xrgb(self.player.scene(), self.player.fraction(), &mut self.pixels, size);
        smooth(&mut self.draw_seconds, start.elapsed());

        let mut overlay = Overlay::new(&mut self.pixels, size);
        if self.shows_hud {
            overlay.panel(
                Corner::TopLeft,
                &self.player.hud(self.step_seconds, self.draw_seconds),
                TEXT,
            );
        }
        if self.shows_help {
            overlay.panel(Corner::TopRight, HELP, TEXT);
        }
        if let Some(error) = self.player.error() {
            overlay.panel(Corner::BottomLeft, &format!("error: {error}"), TROUBLE);
        } else if self.shows_hud && self.notice.1.elapsed() < NOTICE_TIME {
            overlay.panel(Corner::BottomLeft, &self.notice.0, TEXT);
        } else if let (true, [first, ..]) = (self.shows_hud, self.player.source().warnings()) {
            overlay.panel(Corner::BottomLeft, &format!("warning: {first}"), CAUTION);
        } else if let (true, [first, ..]) = (self.shows_hud, &*self.player.scene().troubles()) {
            overlay.panel(Corner::BottomLeft, &format!("warning: {first}"), CAUTION);
        }

        let title = format!("{} - Pyrotick", self.player.source().name());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let shown = self.window.update_with_buffer(&self.pixels, width, height);
        shown.map_err(|error| Failure::Error(format!("the window cannot be drawn: {error}")))
    }

    /// Saves the scene, without text, under a name that no file has yet.
    fn take_screenshot(&mut self) -> Outcome<PathBuf> {
        let size = self.size();
        let mut rgba = vec![0; 4 * size[0] * size[1]];
        self.painter.rgba(self.player.scene(), self.player.fraction(), &mut rgba, size);
        let stem = files::stem(Path::new(self.player.source().name()));
        let mut names = (1_u64..).map(|number| PathBuf::from(format!("{stem}-{number}.png")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        files::write_whole(&path, |out| pictures::write_png(out, size, false, &rgba))?;
        Ok(path)
    }
}

/// Moves a running average, so that the HUD can be read.
fn smooth(average: &mut f64, sample: Duration) {
    *average += (sample.as_secs_f64() - *average) / 10.0;
}
