use pyrotick::{Camera, Canvas, Color, Fx, MaskCache};

use crate::scene::Scene;

/// Draws whole frames of scenes, and keeps the masks that speed that up.
#[derive(Debug)]
pub struct Painter {
    masks: MaskCache<Vec<u32>>,
    background: Option<Color>,
}

impl Painter {
    /// A painter that puts scenes on `background`, or else each on its own.
    pub fn new(background: Option<Color>) -> Self {
        Self { masks: MaskCache::new(vec![0; MaskCache::AMPLE_WORDS]), background }
    }

    /// The camera that shows the scene's whole frame, as large as fits a picture of that size.
    pub fn camera(scene: &dyn Scene, [width, height]: [usize; 2]) -> Camera {
        Camera::fit(scene.view(), (width, height))
    }

    /// What `scene` is put on.
    pub fn background(&self, scene: &dyn Scene) -> Color {
        self.background.unwrap_or(scene.background())
    }

    /// Fills 0RGB `pixels` with the moment `fraction` of the way through the scene's last tick.
    pub fn xrgb(&mut self, scene: &dyn Scene, fraction: Fx, pixels: &mut [u32], size: [usize; 2]) {
        self.paint(scene, fraction, Canvas::xrgb(pixels, size[0]), size);
    }

    /// Like [`xrgb`](Self::xrgb), into R, G, B and A bytes with straight alpha.
    pub fn rgba(&mut self, scene: &dyn Scene, fraction: Fx, bytes: &mut [u8], size: [usize; 2]) {
        // Where every pixel is opaque the two kinds are the same, and this one is the faster.
        let is_opaque = self.background(scene).alpha() == u8::MAX;
        let canvas = if is_opaque { Canvas::rgba_premultiplied } else { Canvas::rgba };
        self.paint(scene, fraction, canvas(bytes, size[0]), size);
    }

    fn paint<'a>(
        &'a mut self,
        scene: &dyn Scene,
        fraction: Fx,
        mut canvas: Canvas<'a>,
        size: [usize; 2],
    ) {
        canvas.clear(self.background(scene));
        scene.draw(
            &mut canvas.with_camera(Self::camera(scene, size)).with_cache(&mut self.masks),
            fraction,
        );
    }
}
