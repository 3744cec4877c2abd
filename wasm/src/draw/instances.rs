//! Sprites as the instances that `js/draw/webgl.js` draws, and the atlas that they show.

use std::cell::{OnceCell, RefCell};

use pyrotick::{Atlas, Batch, Quad, Rect, Shape, ShapeKind, Sprite, Sprites};
use wasm_bindgen::JsError;

/// A quad, with what the shader needs to keep it as sharp and as steady as the rasterizer does.
#[derive(Clone, Copy)]
#[repr(C)]
struct Instance {
    quad: Quad,
    /// The thickness of a ring, which is 1 for a disc, or else one of the constants below.
    outline: f32,
    /// It is never drawn with a smaller radius, in pixels. If negative, it then fades by its width, and not its area.
    least_radius: f32,
}

const PICTURE: f32 = 0.0;
/// A picture with no edges, which takes one sample.
const HAZE: f32 = -1.0;
const PIXEL_ART: f32 = -2.0;
const RECTANGLE: f32 = -3.0;

thread_local! {
    /// Each list is uploaded at once, so one serves all.
    static INSTANCES: RefCell<Vec<Instance>> = const { RefCell::new(Vec::new()) };
}

fn outline(shape: &Shape<'_>) -> f32 {
    match shape.kind() {
        ShapeKind::Disc => 1.0,
        ShapeKind::Ring if shape.thickness().to_bits() == 0 => 0.2,
        ShapeKind::Ring => shape.thickness().to_f32(),
        ShapeKind::Glow | ShapeKind::Halo | ShapeKind::Ribbon | ShapeKind::Streak => HAZE,
        ShapeKind::Rectangle => RECTANGLE,
        _ if shape.as_texture().is_some_and(|texture| texture.is_nearest()) => PIXEL_ART,
        _ => PICTURE,
    }
}

/// The atlas of some shapes, once it is asked for, and a hash of its picture.
#[derive(Debug, Default)]
pub(crate) struct LazyAtlas(OnceCell<Option<(Atlas, u32)>>);

impl LazyAtlas {
    fn get(&self, shapes: &[Shape<'_>]) -> Result<&(Atlas, u32), JsError> {
        let lay_out = || {
            let mut hash = 0_u32;
            let mut mix =
                |word: u32| hash = (hash ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15);
            for (index, shape) in shapes.iter().enumerate() {
                mix(shape.kind() as u32 + 1);
                mix(shape.thickness().to_bits() as u32);
                let Some(texture) = shape.as_texture() else { continue };
                // Many coats may show one large picture, which has one place.
                let start = |it: &Shape<'_>| it.as_texture().map(|it| it.frame(0).as_ptr());
                let first = shapes.iter().position(|other| start(other) == start(shape));
                mix(first.unwrap_or(0) as u32);
                texture.size().into_iter().for_each(&mut mix);
                for frame in (0..texture.frames()).filter(|_| first == Some(index)) {
                    texture.frame(frame).iter().for_each(|&texel| mix(texel));
                }
            }
            Atlas::new(shapes.iter().copied()).ok().map(|atlas| (atlas, hash))
        };
        let refusal = "WebGL can draw up to 64 shapes that fit in 16384 x 16384 texels; use `renderer: \"2d\"`";
        self.0.get_or_init(lay_out).as_ref().ok_or_else(|| JsError::new(refusal))
    }

    /// The RGBA bytes of its picture, with premultiplied alpha.
    pub(crate) fn paint(&self, shapes: &[Shape<'_>]) -> Result<Vec<u8>, JsError> {
        let (atlas, _) = self.get(shapes)?;
        let [width, height] = atlas.size().map(usize::from);
        let mut rgba = vec![0; 4 * width * height];
        _ = atlas.paint(shapes.iter().copied(), &mut rgba);
        Ok(rgba)
    }

    /// Writes the sprites that reach into `view`. Returns their address, the hash, width and height of the atlas,
    /// and then the blend and the length of each run.
    pub(crate) fn list(
        &self,
        shapes: &[Shape<'_>],
        sprites: &dyn Sprites,
        [left, top, right, bottom]: [f64; 4],
    ) -> Result<Vec<u32>, JsError> {
        let (atlas, hash) = self.get(shapes)?;
        let [width, height] = atlas.size().map(u32::from);
        let mut words = vec![0, *hash, width, height];
        INSTANCES.with_borrow_mut(|instances| {
            instances.clear();
            let view = Rect::new(left, top, right, bottom);
            sprites.batches_in(view, &mut [Sprite::EMPTY; 256], &mut |batch: Batch<'_>| {
                let (outline, (radius, by_width)) =
                    (outline(&batch.look.shape), batch.least_radius());
                let (least_radius, before) =
                    (if by_width { -radius } else { radius }, instances.len());
                instances.extend(atlas.quads(&batch).map(
                    #[inline(always)]
                    |quad| Instance { quad, outline, least_radius },
                ));
                let run = [batch.look.blend.kind() as u32, (instances.len() - before) as u32];
                match &mut words[4..] {
                    [.., blend, len] if *blend == run[0] => *len += run[1],
                    _ if run[1] > 0 => words.extend_from_slice(&run),
                    _ => {}
                }
            });
            words[0] = instances.as_ptr().addr() as u32;
        });
        Ok(words)
    }
}
