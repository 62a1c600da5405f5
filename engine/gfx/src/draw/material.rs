//! The shader that everything is drawn with.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::{Material, MaterialParams, PipelineParams, ShaderSource, load_material};

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 texel;
varying lowp vec4 tint;
void main() {
    texel = texcoord;
    tint = color0 / 255.0;
    gl_Position = Projection * Model * vec4(position, 1.0);
}";

const FRAGMENT: &str = "#version 100
uniform sampler2D Texture;
varying highp vec2 texel;
varying lowp vec4 tint;
void main() {
    gl_FragColor = texture2D(Texture, texel) * tint;
}";

/// macroquad's own shader has `lowp` texture coordinates, which on some phones step by a whole pixel of a
/// large sheet. `None` on a device that has no `highp`, which then draws with macroquad's.
pub(crate) fn precise_material() -> Option<Material> {
    let alpha = BlendValue::SourceAlpha;
    let blend = BlendState::new(
        Equation::Add,
        BlendFactor::Value(alpha),
        BlendFactor::OneMinusValue(alpha),
    );
    let pipeline_params = PipelineParams { color_blend: Some(blend), ..PipelineParams::default() };
    let source = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
    let loaded =
        load_material(source, MaterialParams { pipeline_params, ..MaterialParams::default() });
    loaded.inspect_err(|error| tracing::warn!("sprites may have seams: {error}")).ok()
}
