//! Every look in one picture, and sprites as quads, for drawing with a GPU.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::overlay::pixel_by_pixel;
use super::straight::straighten;
use crate::error::{Error, Problem};
use crate::math::{Bounds, Fx, Rect, Vec2};
use crate::simd::One;
use crate::sprite::warp::Window;
use crate::sprite::{
    BUFFER_LEN, Batch, Blend, BlendKind, Color, Look, Pose, Shape, ShapeKind, Sprite, Sprites,
};

const MAX_SHAPES: usize = 64;
const MAX_SIDE: u32 = 16_384;

/// The empty texels around each picture, so that filtering and a few mipmaps do not mix neighbours.
const PADDING: u32 = 4;
const FIGURE_SIDE: u32 = 128 - 2 * PADDING;

/// A sprite in floats, with its place in an [`Atlas`]. It can go to a GPU as one instance.
///
/// Its corners are `centre ± across ± down`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The middle of the picture, which its pivot has been allowed for in.
    pub centre: [f32; 2],
    /// From there to the middle of its right edge.
    pub across: [f32; 2],
    /// From there to the middle of its bottom edge.
    pub down: [f32; 2],
    /// Its left, top, right and bottom in the atlas, from 0 to 1, with the first row at 0.
    pub uv: [f32; 4],
    /// What to multiply its texels by: red, green, blue and alpha from 0 to 1, premultiplied as the
    /// atlas is. Light that is added has no alpha, so it needs no blend state of its own.
    pub color: [f32; 4],
}

impl Quad {
    /// Its two triangles, as indices of its [`corners`](Self::corners).
    pub const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];

    /// The position and the texture coordinates of each corner, round from the picture's top left.
    #[inline]
    pub fn corners(&self) -> [([f32; 2], [f32; 2]); 4] {
        let Self { centre, across, down, uv: [left, top, right, bottom], .. } = *self;
        let corner = |x: f32, y: f32| {
            [centre[0] + x * across[0] + y * down[0], centre[1] + x * across[1] + y * down[1]]
        };
        [
            (corner(-1.0, -1.0), [left, top]),
            (corner(1.0, -1.0), [right, top]),
            (corner(1.0, 1.0), [right, bottom]),
            (corner(-1.0, 1.0), [left, bottom]),
        ]
    }
}

/// Where one shape's frames are.
#[derive(Clone, Copy)]
struct Place {
    key: Key,
    corner: [u32; 2],
    size: [u32; 2],
    frames: u32,
    columns: u32,
}

impl Place {
    fn corner_of(&self, frame: u32) -> [u32; 2] {
        let cell = [frame % self.frames % self.columns, frame % self.frames / self.columns];
        [0, 1].map(|at| self.corner[at] + cell[at] * (self.size[at] + 2 * PADDING) + PADDING)
    }

    fn uv(&self, frame: u32, atlas_size: [u32; 2]) -> [f32; 4] {
        let ([left, top], [width, height]) = (self.corner_of(frame), self.size);
        let edges = [left, top, left + width, top + height];
        [0, 1, 2, 3].map(|at| edges[at] as f32 / atlas_size[at % 2] as f32)
    }
}

/// What the quads of one look have in common, as factors, so that making one takes no branch.
struct QuadMaker {
    /// From a sprite's size and its pose, both in 65,536ths, to its `across` and its `down`.
    reach: [f32; 4],
    pivot: [f32; 2],
    /// The engine's y is `top + y * sign`.
    top: f32,
    sign: f32,
    /// A channel is multiplied by `kept + alpha * by_alpha`.
    kept: [f32; 4],
    by_alpha: [f32; 4],
}

impl QuadMaker {
    fn new(atlas: &Atlas, Look { shape, blend }: &Look<'_>) -> Self {
        let (top, sign) = atlas.top_y.map_or((0.0, 1.0), |top| (top, -1.0));
        let (half, aspect) = (0.5 / 65_536.0 / 65_536.0, shape.aspect().to_f32());
        let (kept, by_alpha) = match blend.kind {
            _ if atlas.straighten.is_some() => ([1.0; 4], [0.0; 4]),
            BlendKind::Premultiplied => ([1.0; 4], [0.0; 4]),
            BlendKind::Add => ([0.0; 4], [1.0, 1.0, 1.0, 0.0]),
            _ => ([0.0, 0.0, 0.0, 1.0], [1.0, 1.0, 1.0, 0.0]),
        };
        let reach = [half, half * sign, half * aspect, half * aspect * sign];
        Self { reach, pivot: shape.pivot().to_f32(), top, sign, kept, by_alpha }
    }

    #[inline(always)]
    fn quad(&self, sprite: &Sprite, pose: &Pose, uv: [f32; 4]) -> Quad {
        let (size, mut color) = (sprite.size.to_bits() as f32, sprite.color.to_f32());
        let (axes, alpha) = ([pose.across.x, pose.across.y, pose.down.x, pose.down.y], color[3]);
        let mut reach = self.reach;
        for at in 0..4 {
            reach[at] *= axes[at].to_bits() as f32 * size;
            color[at] *= self.kept[at] + alpha * self.by_alpha[at];
        }
        let ([x, y], [pivot_x, pivot_y]) = (sprite.position.to_f32(), self.pivot);
        let centre = [
            x - reach[0] * pivot_x - reach[2] * pivot_y,
            self.top + y * self.sign - reach[1] * pivot_x - reach[3] * pivot_y,
        ];
        Quad { centre, across: [reach[0], reach[1]], down: [reach[2], reach[3]], uv, color }
    }
}

/// A shape's kind and thickness, and its texture's address, size and frames: two may cut the same texels differently.
type Key = (ShapeKind, Fx, Option<(usize, [u32; 2], u32)>);

fn key(shape: &Shape<'_>) -> Key {
    let texture = shape.as_texture();
    (
        shape.kind(),
        shape.thickness,
        texture.map(|it| (it.frame(0).as_ptr().addr(), it.size(), it.frames())),
    )
}

type Straightener = fn(&Place, u32, &mut [[u8; 4]], usize);

/// The layout of one RGBA picture that holds up to 64 shapes, with every frame of their textures.
///
/// The picture and the colours of quads have premultiplied alpha. A shader multiplies the two, with
/// bilinear filtering and no sRGB decoding, and [`BlendKind`] tells how to blend the result. Give the
/// picture mipmaps, or sprites of a few pixels will shimmer.
///
/// ```
/// use pyrotick::{Atlas, Effect, Layer, Particles, Shape};
///
/// const STARS: Effect = Effect::new(&[Layer::new().burst(9).shape(Shape::STAR)]);
/// let mut rgba = Vec::new();
/// let atlas = Atlas::bake(STARS.shapes(), &mut rgba)?;
/// // Upload `rgba` as a texture of `atlas.size()`.
///
/// let mut stars = Particles::new(STARS, [0; STARS.words()])?;
/// stars.burst((40, 30), 9);
/// let mut quads = Vec::new();
/// atlas.for_each_quad(&stars, |_blend, quad| quads.push(quad));
/// assert_eq!((quads.len(), quads[0].centre), (9, [40.0, 30.0]));
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone)]
pub struct Atlas {
    places: heapless::Vec<Place, MAX_SHAPES>,
    size: [u32; 2],
    top_y: Option<f32>,
    /// For straight alpha. It is a pointer, so that only its users link it.
    straighten: Option<Straightener>,
}

impl Atlas {
    /// Lays out `shapes`, and replaces `rgba`, which is usually a `Vec`, with their picture.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn bake<'s>(
        shapes: impl IntoIterator<Item = Shape<'s>> + Clone,
        rgba: &mut (impl FromIterator<u8> + AsMut<[u8]>),
    ) -> Result<Self, Error> {
        let atlas = Self::new(shapes.clone())?;
        *rgba = core::iter::repeat_n(0, 4 * (atlas.size[0] * atlas.size[1]) as usize).collect();
        atlas.paint(shapes, rgba.as_mut())?;
        Ok(atlas)
    }

    /// Only lays out `shapes`, for a program that will [`paint`](Self::paint) into memory of its own.
    ///
    /// # Errors
    ///
    /// There are more than 64 different ones, or they do not fit in 16,384 x 16,384 texels.
    pub fn new<'s>(shapes: impl IntoIterator<Item = Shape<'s>>) -> Result<Self, Error> {
        let problem = Problem::OutOfRange("at most 64 shapes that fit in 16384 x 16384 texels");
        let too_much = Error::Setting { layer: None, name: "atlas", problem };
        let mut atlas =
            Self { places: heapless::Vec::new(), size: [0; 2], top_y: None, straighten: None };
        let (mut area, mut widest) = (0, 1);
        for shape in shapes {
            if atlas.find(&shape).is_none() {
                let (size, frames) = shape
                    .as_texture()
                    .map_or(([FIGURE_SIDE; 2], 1), |it| (it.size(), it.frames().max(1)));
                let place = Place { key: key(&shape), size, frames, corner: [0; 2], columns: 0 };
                atlas.places.push(place).map_err(|_| too_much)?;
                let cell = size.map(|side| u64::from(side + 2 * PADDING));
                (area, widest) =
                    (area + cell[0] * cell[1] * u64::from(frames), widest.max(cell[0]));
            }
        }
        // Shelves, the tallest first.
        let width = crate::math::wide::square_root(area)
            .max(widest)
            .next_power_of_two()
            .min(MAX_SIDE.into()) as u32;
        let places = &mut atlas.places;
        // The library's sort would add 2 KB to a download, for a list that is never long.
        let order = |place: &Place| (core::cmp::Reverse(place.size), place.key.0);
        for next in 1..places.len() {
            for at in (0..next).rev() {
                if order(&places[at + 1]) < order(&places[at]) {
                    places.swap(at, at + 1);
                }
            }
        }
        let (mut corner, mut bottom) = ([0; 2], 1);
        for place in places {
            let cell = place.size.map(|side| side + 2 * PADDING);
            place.columns = place.frames.min(width / cell[0]);
            if corner[0] + place.columns * cell[0] > width {
                corner = [0, bottom];
            }
            place.corner = corner;
            corner[0] += place.columns * cell[0];
            bottom = bottom.max(corner[1] + place.frames.div_ceil(place.columns) * cell[1]);
            if bottom > MAX_SIDE {
                return Err(too_much);
            }
        }
        atlas.size = [width, bottom.next_power_of_two()];
        Ok(atlas)
    }

    /// Writes the picture of `shapes`, as rows of R, G, B and A bytes.
    ///
    /// # Errors
    ///
    /// `rgba` is shorter than 4 bytes for each texel of its [`size`](Self::size). The error counts
    /// those as words.
    pub fn paint<'s>(
        &self,
        shapes: impl IntoIterator<Item = Shape<'s>>,
        rgba: &mut [u8],
    ) -> Result<(), Error> {
        let [width, height] = self.size.map(|side| side as usize);
        let (needed, given) = (width * height, rgba.len() / 4);
        let texels = rgba
            .as_chunks_mut()
            .0
            .get_mut(..needed)
            .ok_or(Error::BlockTooSmall { needed, given })?;
        texels.fill([0; 4]);
        let mut is_painted = [false; MAX_SHAPES];
        for shape in shapes {
            if let Some(index) = self.find(&shape).filter(|&index| !is_painted[index]) {
                is_painted[index] = true;
                let place = &self.places[index];
                paint_shape(shape, place, texels, width);
                if let Some(straighten) = self.straighten {
                    (0..place.frames).for_each(|frame| straighten(place, frame, texels, width));
                }
            }
        }
        Ok(())
    }

    /// The width and the height of the picture, which are powers of two.
    pub const fn size(&self) -> [u16; 2] {
        [self.size[0] as u16, self.size[1] as u16]
    }

    /// Makes [`paint`](Self::paint) and quads use straight alpha, for an engine that has no other.
    /// Only [`Blend::ALPHA`] and [`Blend::ADD`] can be drawn faithfully then.
    #[must_use]
    pub const fn with_straight_alpha(mut self) -> Self {
        self.straighten = Some(straighten_cell);
        self
    }

    /// Makes quads for an engine whose y runs up: our y = 0 is its `top_y`.
    #[must_use]
    pub const fn y_up(mut self, top_y: f32) -> Self {
        self.top_y = Some(top_y);
        self
    }

    /// Calls `visit` with every sprite, back to front. Returns how many it left out because their
    /// shape is not in the atlas, which then needs baking again.
    pub fn for_each_quad(
        &self,
        sprites: &(impl Sprites + ?Sized),
        mut visit: impl FnMut(BlendKind, Quad),
    ) -> usize {
        let mut missing = 0;
        sprites.batches_in(Rect::EVERYWHERE, &mut [Sprite::EMPTY; BUFFER_LEN], &mut |batch| {
            if self.find(&batch.look.shape).is_none() {
                missing += batch.sprites.len();
            }
            self.quads(&batch).for_each(|quad| visit(batch.look.blend.kind, quad));
        });
        missing
    }

    /// The quads of one batch: none, if its shape is not in the atlas.
    #[inline]
    pub fn quads(&self, batch: &Batch<'_>) -> impl Iterator<Item = Quad> {
        let place = self.find(&batch.look.shape).map(|index| self.places[index]);
        let (sprites, poses) = (if place.is_some() { batch.sprites } else { &[] }, batch.poses);
        let (maker, mut shown) = (QuadMaker::new(self, &batch.look), None);
        let mut uv = [0.0; 4];
        sprites.iter().enumerate().map(
            #[inline(always)]
            move |(index, sprite)| {
                let pose = poses.get(index).unwrap_or(&Pose::UPRIGHT);
                // Finding a frame takes divisions, and most sprites show the same as the last.
                if let (Some(place), true) = (&place, shown != Some(pose.frame)) {
                    (uv, shown) = (place.uv(pose.frame, self.size), Some(pose.frame));
                }
                maker.quad(sprite, pose, uv)
            },
        )
    }

    fn find(&self, shape: &Shape<'_>) -> Option<usize> {
        let key = key(shape);
        self.places.iter().position(|place| place.key == key)
    }
}

fn paint_shape(shape: Shape<'_>, place: &Place, texels: &mut [[u8; 4]], width: usize) {
    let Some(texture) = shape.as_texture() else {
        return paint_figure(shape, place, texels, width);
    };
    let [columns, rows] = place.size.map(|side| side as usize);
    for frame in 0..place.frames {
        let [left, top] = place.corner_of(frame).map(|edge| edge as usize);
        for (row, source) in (top..top + rows).zip(texture.frame(frame).chunks(columns)) {
            let line = &mut texels[row * width + left..][..columns];
            line.iter_mut().zip(source).for_each(|(to, from)| *to = from.to_le_bytes());
        }
    }
}

/// It needs no blending, and so no canvas, which spares a program that draws only with a GPU the code of one.
fn paint_figure(shape: Shape<'_>, place: &Place, texels: &mut [[u8; 4]], width: usize) {
    // A rectangle of any aspect is the same square, stretched.
    let shape = if shape.aspect() == Fx::ONE { shape } else { Shape::SQUARE };
    let [left, top] = place.corner_of(0);
    let centre = Vec2::from([left + FIGURE_SIDE / 2, top + FIGURE_SIDE / 2]);
    let sprite = [Sprite::new(centre, FIGURE_SIDE, Color::WHITE)];
    let batch = Batch::new(Look::new(shape, Blend::ALPHA), &sprite).with_poses(&[Pose::UPRIGHT]);
    let (first, end) = ([0, top as i32], [width as i32, (top + FIGURE_SIDE) as i32]);
    let rows = &mut texels[top as usize * width..];
    let window = Window { offset: Vec2::ZERO, zoom: Fx::ONE, first, end, address: rows.as_ptr() };
    if let Some(kernels) = batch.warp_kernels {
        (kernels.paint)(&batch, &window, &mut { Bounds::NONE }, &mut |piece| {
            pixel_by_pixel(rows, piece, |_, value| piece.texel(value).0.to_le_bytes());
        });
    }
}

/// Gives a picture straight alpha. What is empty gets its mean colour, or filtering would darken edges.
fn straighten_cell(place: &Place, frame: u32, texels: &mut [[u8; 4]], width: usize) {
    let [corner, size] =
        [place.corner_of(frame), place.size].map(|pair| pair.map(|it| it as usize));
    let [columns, rows] =
        [0, 1].map(|at| corner[at] - PADDING as usize..corner[at] + size[at] + PADDING as usize);
    let indices =
        || rows.clone().flat_map(|row| columns.clone().map(move |column| row * width + column));
    let sums = indices().fold([0_u64; 4], |sums, at| {
        [0, 1, 2, 3].map(|channel| sums[channel] + u64::from(texels[at][channel]))
    });
    let mean = sums.map(|sum| (sum * 255 / sums[3].max(1)).min(255) as u8);
    for at in indices() {
        let is_empty = texels[at] == [0; 4];
        texels[at] = if is_empty {
            [mean[0], mean[1], mean[2], 0]
        } else {
            straighten(One(i32::from_le_bytes(texels[at]))).0.to_le_bytes()
        };
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Atlas")
            .field("size", &self.size)
            .field("shapes", &self.places.len())
            .finish_non_exhaustive()
    }
}
