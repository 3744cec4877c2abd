//! An effect from any source, with the options of a call applied to it.

use std::rc::Rc;

use bumpalo::Bump;
use pyrotick::compiled::Arena;
use pyrotick::restyle;
use pyrotick::{Angle, AsEffect, Color, Effect, Fx, Shape, Texture};
use self_cell::{MutBorrow, self_cell};
use wasm_bindgen::prelude::*;

/// Where an effect comes from.
pub(crate) trait Source: AsEffect {
    /// Whether it says how much room it has, and so gets no spare.
    fn sets_its_room(&self) -> bool {
        self.as_effect().has_own_room()
    }

    fn texture_name(&self, _: &Texture<'_>) -> Option<&str> {
        None
    }
}

/// The options of `js/style.js`, which has checked them.
#[wasm_bindgen]
#[derive(Clone, Debug, Default)]
pub struct Style {
    colors: Vec<Color>,
    count: Option<u32>,
    angle: Option<Angle>,
    /// The spread in turns, the factor for speeds, and the size.
    numbers: [Option<Fx>; 3],
    spare: Option<u32>,
    is_fired_once: bool,
    /// The width and the height of a frame of text, the texels of all, and whether they are coloured.
    text: Option<([u32; 2], Vec<u32>, bool)>,
}

#[wasm_bindgen]
impl Style {
    /// A negative number is one that was not given. The `angle` is in turns, from 0 to 1.
    #[wasm_bindgen(constructor)]
    pub fn new(
        colors: &[u8],
        count: i32,
        angle: f64,
        spread: f64,
        speed: f64,
        size: f64,
        spare: i32,
    ) -> Self {
        Self {
            colors: colors.as_chunks::<4>().0.iter().map(|&rgba| bytemuck::cast(rgba)).collect(),
            count: count.try_into().ok(),
            angle: (angle >= 0.0).then(|| Angle::from_bits((angle * 4_294_967_296.0) as u32)),
            numbers: [spread, speed, size].map(|number| (number >= 0.0).then(|| Fx::new(number))),
            spare: spare.try_into().ok(),
            is_fired_once: false,
            text: None,
        }
    }

    /// Makes room for only one copy of the effect.
    #[wasm_bindgen(js_name = fireOnce)]
    pub fn fire_once(&mut self) {
        self.is_fired_once = true;
    }

    /// Gives it a picture, as the RGBA bytes of frames that lie one under another.
    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&mut self, width: u32, height: u32, rgba: &[u8], is_colored: bool) {
        let (words, frame_len) = (Texture::words(width, height), 4 * (width * height) as usize);
        let mut texels = vec![0; rgba.len() / frame_len * words];
        for (frame, texels) in rgba.chunks(frame_len).zip(texels.chunks_mut(words)) {
            _ = Texture::prepare(width, height, frame, texels);
        }
        self.text = Some(([width, height], texels, is_colored));
    }
}

pub(crate) struct Heap<'a>(pub(crate) &'a Bump);

impl<'a> Arena<'a> for Heap<'a> {
    fn list<T: Copy + 'a>(&mut self, len: usize, blank: T) -> Option<&'a mut [T]> {
        Some(self.0.alloc_slice_fill_copy(len, blank))
    }
}

pub(crate) struct Parts {
    pub(crate) source: Rc<dyn Source>,
    pub(crate) style: Style,
    pub(crate) frame: Option<[u32; 2]>,
    arena: MutBorrow<Bump>,
}

self_cell!(
    pub(crate) struct Definition {
        owner: Parts,
        #[covariant]
        dependent: Effect,
    }
);

impl Definition {
    /// The effect of `source` in that `style`. As weather, it is first spread over any `frame`.
    pub(crate) fn styled(source: Rc<dyn Source>, style: Style, frame: Option<[u32; 2]>) -> Self {
        let parts = Parts { source, style, frame, arena: MutBorrow::new(Bump::new()) };
        Self::new(parts, |Parts { source, style, arena, .. }| {
            let (heap, mut effect) = (&mut Heap(arena.borrow_mut()), *source.as_effect());
            if let Some(frame) = frame.filter(|_| cfg!(feature = "controls")) {
                effect = restyle::stretched(&effect, frame, heap).unwrap_or(effect);
            }
            if style.is_fired_once {
                effect = effect.emitters(1);
            }
            let picture = style.text.as_ref().map(|([width, height], texels, _)| {
                Shape::texture(heap.0.alloc(Texture::new(*width, *height, texels)))
            });
            let [spread, speed, size] = style.numbers;
            let changes = restyle::Style {
                colors: &style.colors,
                count: style.count,
                angle: style.angle,
                spread,
                speed,
                size,
                picture,
                is_picture_colored: matches!(style.text, Some((.., true))),
            };
            // One that is not valid stays as it is, and says why when it is started.
            effect = changes.apply(&effect, heap).unwrap_or(effect);
            match style.spare.filter(|_| cfg!(feature = "controls") && !source.sets_its_room()) {
                Some(spare) => effect.spare(effect.spare_within_limits(spare)),
                None => effect,
            }
        })
    }
}

impl AsEffect for Definition {
    fn as_effect(&self) -> &Effect<'_> {
        self.borrow_dependent()
    }
}
