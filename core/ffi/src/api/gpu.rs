//! Drawing with a GPU

use pyrotick::{Atlas, BlendKind, Look, Quad, Sprite, Sprites};

use super::look_at;
use super::numbers::Flag;
use super::worlds::PyroWorld;
use crate::pointers::{self, Record, required};
use crate::status::{Outcome, PyroStatus};
use crate::world::World;

/// A sprite as one instance of a square, whose corners are `centre`, plus or minus `across`, plus or minus `down`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PyroQuad {
    /// Its middle, as x and y.
    pub centre: [f32; 2],
    /// From there to the middle of its right edge.
    pub across: [f32; 2],
    /// From there to the middle of its bottom edge.
    pub down: [f32; 2],
    /// Its left, top, right and bottom in the atlas, from 0 to 1, with the first row at 0.
    pub uv: [f32; 4],
    /// What to multiply its texels by: red, green, blue and alpha from 0 to 1.
    pub color: [f32; 4],
}

impl From<Quad> for PyroQuad {
    fn from(Quad { centre, across, down, uv, color }: Quad) -> Self {
        Self { centre, across, down, uv, color }
    }
}

/// A corner of a sprite. Each has four, whose triangles are 0, 1, 2 and 0, 2, 3.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PyroVertex {
    /// Its x and y.
    pub position: [f32; 2],
    /// What to multiply its texels by: red, green, blue and alpha.
    pub color: [u8; 4],
    /// Its place in the atlas, from 0 to 1, with the first row at 0.
    pub uv: [f32; 2],
}

/// The states of a GPU's blending, as a factor of the source and one of the destination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum PyroBlend {
    /// One, and one minus the source's alpha. It adds light too, so most worlds are one run of it.
    #[default]
    PYRO_OVER = 0,
    /// The destination's colour, and one minus the source's alpha.
    PYRO_MULTIPLY = 1,
    /// One, and one minus the source's colour.
    PYRO_SCREEN = 2,
    /// Only with `straight_alpha`: the source's alpha, and one. `PYRO_OVER` then has the source's alpha for its one too.
    PYRO_ADD = 3,
}

impl PyroBlend {
    pub(super) fn of(look: Look<'_>, is_straight: bool) -> Self {
        match look.blend.kind() {
            BlendKind::Multiply => Self::PYRO_MULTIPLY,
            BlendKind::Screen => Self::PYRO_SCREEN,
            BlendKind::Add if is_straight => Self::PYRO_ADD,
            _ => Self::PYRO_OVER,
        }
    }
}

/// Sprites in a row that take one draw call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct PyroRun {
    /// Their blending.
    pub blend: PyroBlend,
    /// The number of the first.
    pub first: u32,
    /// How many there are.
    pub count: u32,
}

/// How sprites are listed, and what has come of that.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroBatch {
    /// Where to write the runs. With NULL they are only counted.
    pub runs: *mut PyroRun,
    /// How many there is room for.
    pub run_capacity: usize,
    /// It is set to how many there are.
    pub run_count: usize,
    /// It is set to how many sprites there are.
    pub count: usize,
    /// If `y_is_up`, the engine's y that our y = 0 becomes.
    pub top_y: f32,
    /// Whether the engine's y runs up.
    pub y_is_up: Flag,
    /// Whether colours have straight alpha, for an engine that cannot blend premultiplied ones. Only the blends `alpha`
    /// and `add` are faithful then.
    pub straight_alpha: Flag,
}

impl Record for PyroBatch {}

/// The same shapes always give the same layout, so none is kept.
pub(super) fn atlas(world: &World, is_straight: bool) -> Outcome<Atlas> {
    let atlas = Atlas::new(world.shapes())
        .map_err(|error| failure!(PYRO_INVALID, "the world's {error}"))?;
    Ok(if is_straight { atlas.with_straight_alpha() } else { atlas })
}

/// Writes each sprite as `N` items, and the runs.
unsafe fn list<T, const N: usize>(
    world: PyroWorld,
    (batch, size): (*mut PyroBatch, usize),
    (items, capacity, name): (*mut T, usize, &str),
    convert: impl Fn(Quad) -> [T; N],
) -> PyroStatus {
    look_at(world, |world| {
        // SAFETY: by the header's contract, which covers the runs too.
        let (mut given, items, runs) = unsafe {
            let given = pointers::read(batch, size, "batch")?;
            let runs = pointers::buffer(given.runs, given.run_capacity, "runs")?;
            (given, pointers::buffer(items, capacity, name)?.as_chunks_mut().0, runs)
        };
        let is_straight = given.straight_alpha.is_set();
        let atlas = atlas(world, is_straight)?;
        let atlas = if given.y_is_up.is_set() { atlas.y_up(given.top_y) } else { atlas };
        let (mut count, mut run_count, mut run) = (0, 0, PyroRun::default());
        world.batches(&mut [Sprite::EMPTY; 256], |batch| {
            if batch.sprites.is_empty() {
                return;
            }
            let blend = PyroBlend::of(batch.look, is_straight);
            if run_count == 0 || run.blend != blend {
                (run, run_count) =
                    (PyroRun { blend, first: count as u32, count: 0 }, run_count + 1);
            }
            if let Some(room) = items.get_mut(count..).filter(|room| !room.is_empty()) {
                // With `zip`, each quad would be a call.
                let mut places = room.iter_mut();
                atlas.quads(&batch).for_each(
                    #[inline(always)]
                    |quad| pointers::give(places.next(), convert(quad)),
                );
            }
            count += batch.sprites.len();
            run.count = count as u32 - run.first;
            pointers::give(runs.get_mut(run_count - 1), run);
        });
        (given.count, given.run_count) = (count, run_count);
        let run_room = if given.runs.is_null() { usize::MAX } else { runs.len() };
        // SAFETY: by the header's contract.
        unsafe { pointers::write(batch, size, "batch", given) }?;
        pointers::check_room(capacity, N * count, name)?;
        pointers::check_room(run_room, run_count, "runs")
    })
}

/// Tells the size of the one texture that holds every shape and picture of a world.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_atlas_size(
    world: PyroWorld,
    width: Option<&mut u32>,
    height: Option<&mut u32>,
) -> PyroStatus {
    look_at(world, |world| {
        let (width, height) = (required(width, "width")?, required(height, "height")?);
        [*width, *height] = atlas(world, false)?.size().map(u32::from);
        Ok(())
    })
}

/// Paints that texture as R, G, B and A bytes, premultiplied unless you ask otherwise. Sample it with bilinear
/// filtering, with mipmaps, and with no sRGB decoding. Paint it anew after loading a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_paint_atlas(
    world: PyroWorld,
    straight_alpha: bool,
    rgba: *mut u8,
    capacity: usize,
) -> PyroStatus {
    look_at(world, |world| {
        let atlas = atlas(world, straight_alpha)?;
        let [width, height] = atlas.size().map(usize::from);
        // SAFETY: by the header's contract.
        let rgba = pointers::front(
            unsafe { pointers::buffer(rgba, capacity, "rgba") }?,
            4 * width * height,
            "rgba",
        )?;
        atlas.paint(world.shapes(), rgba).map_err(|error| failure!(PYRO_SHORT, "{error}"))
    })
}

/// Lists every sprite of the battle and then of the effects, back to front. Glows and trails make them more than the
/// particles, so on `PYRO_SHORT` grow your buffer to `batch->count` and ask again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_list_quads(
    world: PyroWorld,
    batch: *mut PyroBatch,
    batch_size: usize,
    quads: *mut PyroQuad,
    capacity: usize,
) -> PyroStatus {
    let convert = |quad: Quad| [quad.into()];
    // SAFETY: by the header's contract.
    unsafe { list(world, (batch, batch_size), (quads, capacity, "quads"), convert) }
}

/// Likewise as four vertices each, for an engine with no instancing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_list_vertices(
    world: PyroWorld,
    batch: *mut PyroBatch,
    batch_size: usize,
    vertices: *mut PyroVertex,
    capacity: usize,
) -> PyroStatus {
    let convert = |quad: Quad| {
        let color = quad.color.map(|level| (level * 255.0 + 0.5) as u8);
        quad.corners().map(|(position, uv)| PyroVertex { position, color, uv })
    };
    // SAFETY: by the header's contract.
    unsafe { list(world, (batch, batch_size), (vertices, capacity, "vertices"), convert) }
}
