//! Draws sprites with macroquad. Copy this file into your game.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use pyrotick::{Atlas, BlendKind, Quad, Shape, Sprites};

// Macroquad's own shader, which it does not export, with enough precision for a large atlas.
const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
varying lowp vec4 color;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    color = color0 / 255.0;
}";
const FRAGMENT: &str = "#version 100
uniform sampler2D Texture;
varying highp vec2 uv;
varying lowp vec4 color;
void main() {
    gl_FragColor = color * texture2D(Texture, uv);
}";

pub struct Renderer {
    atlas: Atlas,
    mesh: Mesh,
    over: Material,
    multiply: Material,
    screen: Material,
}

impl Renderer {
    /// Uploads every shape that will be drawn.
    pub fn new<'s>(
        shapes: impl IntoIterator<Item = Shape<'s>> + Clone,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let mut rgba = Vec::new();
        let atlas = Atlas::bake(shapes, &mut rgba)?;
        let [width, height] = atlas.size();
        let texture = Some(Texture2D::from_rgba8(width, height, &rgba));
        let uncovered = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        Ok(Self {
            atlas,
            mesh: Mesh { vertices: Vec::new(), indices: Quad::INDICES.to_vec(), texture },
            over: material(BlendFactor::One, uncovered)?,
            multiply: material(BlendFactor::Value(BlendValue::DestinationColor), uncovered)?,
            screen: material(
                BlendFactor::One,
                BlendFactor::OneMinusValue(BlendValue::SourceColor),
            )?,
        })
    }

    /// Macroquad joins quads that follow each other in one material into one draw call.
    pub fn draw(&mut self, sprites: &impl Sprites) {
        self.atlas.for_each_quad(sprites, |blend, quad| {
            gl_use_material(match blend {
                BlendKind::Multiply => &self.multiply,
                BlendKind::Screen => &self.screen,
                _ => &self.over,
            });
            let vertex = |([x, y], [u, v]): ([f32; 2], [f32; 2])| {
                Vertex::new(x, y, 0.0, u, v, quad.color.into())
            };
            self.mesh.vertices.clear();
            self.mesh.vertices.extend(quad.corners().map(vertex));
            draw_mesh(&self.mesh);
        });
        gl_use_default_material();
    }
}

fn material(source: BlendFactor, destination: BlendFactor) -> Result<Material, macroquad::Error> {
    let pipeline_params = PipelineParams {
        color_blend: Some(BlendState::new(Equation::Add, source, destination)),
        ..Default::default()
    };
    load_material(
        ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT },
        MaterialParams { pipeline_params, ..Default::default() },
    )
}
