//! Drawing with a shader of your own

use pyrotick::{Atlas, Batch, BlendKind, Color, Fx, Look, Pose, Sprite, Sprites, Vec2};

use super::gpu::{PyroBlend, PyroQuad, atlas};
use super::look_at;
use super::worlds::PyroWorld;
use crate::pointers::{self, Record};
use crate::status::PyroStatus;

/// What differs among the sprites of one look.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroSprite {
    /// Its x and y.
    pub position: [f32; 2],
    /// Its width.
    pub size: f32,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
}

/// How a sprite is turned and stretched, and which frame it shows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroPose {
    /// Where its own x axis points.
    pub across: [f32; 2],
    /// Where its own y axis points.
    pub down: [f32; 2],
    /// Its place in the atlas, in place of its look's.
    pub uv: [f32; 4],
}

/// Sprites in a row that have one shape and one blend.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PyroLook {
    /// Their blending.
    pub blend: PyroBlend,
    /// The number of the first.
    pub first: u32,
    /// How many there are.
    pub count: u32,
    /// The quad of one that is white, upright, 1 px wide and at (0, 0). Multiply its corners by a sprite's size, apply
    /// any pose, and add the position. Multiply its colour by the sprite's, premultiplied.
    pub unit: PyroQuad,
    /// Whether they have poses, at the same numbers.
    pub is_posed: bool,
    /// Whether their colours are premultiplied already.
    pub is_premultiplied: bool,
}

/// Where sprites are listed, and what has come of that.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroSpriteLists {
    /// Where to write the sprites.
    pub sprites: *mut PyroSprite,
    /// Where to write the poses.
    pub poses: *mut PyroPose,
    /// How many there is room for, in each of those.
    pub capacity: usize,
    /// It is set to how many sprites there are.
    pub count: usize,
    /// Where to write the looks.
    pub looks: *mut PyroLook,
    /// How many there is room for.
    pub look_capacity: usize,
    /// It is set to how many there are.
    pub look_count: usize,
}

impl Record for PyroSpriteLists {}

fn unit_quad(atlas: &Atlas, look: Look<'_>, frame: u32) -> PyroQuad {
    let (sprite, pose) =
        ([Sprite::new(Vec2::ZERO, Fx::ONE, Color::WHITE)], [Pose { frame, ..Pose::UPRIGHT }]);
    atlas.quads(&Batch::new(look, &sprite).with_poses(&pose)).next().unwrap_or_default().into()
}

fn write_batch(
    atlas: &Atlas,
    batch: &Batch<'_>,
    sprites: &mut [PyroSprite],
    poses: &mut [PyroPose],
) {
    for (place, Sprite { position, size, color }) in sprites.iter_mut().zip(batch.sprites) {
        *place = PyroSprite {
            position: position.to_f32(),
            size: size.to_f32(),
            color: color.to_array(),
        };
    }
    if batch.poses.is_empty() {
        return;
    }
    let (mut shown, mut uv) = (None, [0.0; 4]);
    for (place, (_, pose)) in poses.iter_mut().zip(batch.posed_sprites()) {
        if shown.replace(pose.frame) != Some(pose.frame) {
            uv = unit_quad(atlas, batch.look, pose.frame).uv;
        }
        *place = PyroPose { across: pose.across.to_f32(), down: pose.down.to_f32(), uv };
    }
}

/// Lists what `pyro_list_quads` does, in 16 bytes for each upright sprite, and with a draw call for each look. It is
/// several times as fast to write and to upload, as the shader does the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_list_sprites(
    world: PyroWorld,
    lists: *mut PyroSpriteLists,
    lists_size: usize,
) -> PyroStatus {
    look_at(world, |world| {
        // SAFETY: by the header's contract, which covers the arrays too.
        let (mut given, sprites, poses, looks) = unsafe {
            let given = pointers::read(lists, lists_size, "lists")?;
            let sprites = pointers::buffer(given.sprites, given.capacity, "sprites")?;
            let poses = pointers::buffer(given.poses, given.capacity, "poses")?;
            let looks = pointers::buffer(given.looks, given.look_capacity, "looks")?;
            (given, sprites, poses, looks)
        };
        let (atlas, mut count, mut look_count, mut last) =
            (atlas(world, false)?, 0, 0, PyroLook::default());
        world.batches(&mut [Sprite::EMPTY; 256], |batch| {
            if batch.sprites.is_empty() {
                return;
            }
            let look = PyroLook {
                blend: PyroBlend::of(batch.look, false),
                unit: unit_quad(&atlas, batch.look, 0),
                is_posed: !batch.poses.is_empty(),
                is_premultiplied: batch.look.blend.kind() == BlendKind::Premultiplied,
                ..last
            };
            if look_count == 0 || look != last {
                (last, look_count) = (PyroLook { first: count as u32, ..look }, look_count + 1);
            }
            let first = count.min(sprites.len());
            write_batch(&atlas, &batch, &mut sprites[first..], &mut poses[first..]);
            count += batch.sprites.len();
            last.count = count as u32 - last.first;
            pointers::give(looks.get_mut(look_count - 1), last);
        });
        (given.count, given.look_count) = (count, look_count);
        // SAFETY: by the header's contract.
        unsafe { pointers::write(lists, lists_size, "lists", given) }?;
        pointers::check_room(sprites.len(), count, "sprites")?;
        pointers::check_room(looks.len(), look_count, "looks")
    })
}
