// Blurs the splats into each texel's density, colour and effects. It follows `raster/liquid_fields.rs`, with
// `open_space.rs` and `mixture.rs`.

var<storage, read> splats: array<u32>;
var<storage, read> covers: array<u32>;
var<storage, read_write> surroundings: array<vec4f>;

@compute @workgroup_size(TILE, TILE)
fn measure_liquid(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if !has_texel(texel) {
        return;
    }
    let open = open_space(texel);
    let sums = blurred(0u, texel, shot.blur);
    let density = sums.x / (0.94 * open + 0.01);
    texels[texel_index(texel)] = Texel(density, open, 0.0, 0.0);
    // The floors keep the depths of a solid dry.
    let wetness = saturate(2.0 * (density - SURFACE) + 0.5);
    surroundings[texel_index(texel)] = vec2(wetness * open + 1e-9, open + 1e-5).xyxy;

    var finish = shot.styles[firstTrailingBit(shot.materials)].finish;
    var dye = vec4(0.0);
    var flow = vec2(0.0);
    if sums.x > 0.0 {
        flow = blurred(FLOW_PLANE, texel, shot.blur) - 0.5 * sums.x;
        if has_several_materials() {
            finish = mixed_finish(texel, sums.x);
        }
        if shot.has_dye != 0u {
            let lanes = vec4(blurred(DYE_PLANE, texel, shot.dye_blur), blurred(DYE_PLANE + 1u, texel, shot.dye_blur));
            dye = saturate(lanes / blurred(0u, texel, shot.dye_blur).x) * vec4(vec3(MAX_ABSORPTION), 1.0);
        }
    }
    let colour = vec4(light_of(dye, finish.tint), finish.weights.x * saturate(1.0 - 2.0 * dye.w));
    let sheen = 0.5 + 0.5 * (finish.weights.y - finish.weights.z);
    store_colour(texel, colour, vec4(0.5 + flow / (sums.x + 0.01), sums.y / (sums.x + 0.01), sheen), sums.x == 0.0);
}

fn open_space(texel: vec2i) -> f32 {
    let point = point_of(vec2f(texel));
    let to_edges = min(point, world.size - point);
    let of_edges = open_share(to_edges.x) * open_share(to_edges.y);
    let of_scenery = min(of_edges, open_share(nearest_terrain(PRESENT, point).distance));
    return of_scenery * (1.0 - unpack2x16unorm(covers[cover_index(texel)]).x);
}

// The `weights` are those of a texel, of its neighbours, and of theirs.
fn blurred(plane: u32, texel: vec2i, weights: vec4f) -> vec2f {
    var sums = vec2(0.0);
    for (var down = -2; down <= 2; down++) {
        let middle = texel + vec2(0, down);
        let row = weights.x * splat_at(plane, middle, 0)
            + weights.y * (splat_at(plane, middle, -1) + splat_at(plane, middle, 1))
            + weights.z * (splat_at(plane, middle, -2) + splat_at(plane, middle, 2));
        sums += weights[abs(down)] * row;
    }
    return sums * MAX_DENSITY;
}

fn splat_at(plane: u32, texel: vec2i, right: i32) -> vec2f {
    return unpack2x16unorm(splats[splat_index(plane, texel + vec2(right, 0))]);
}

// The commonest material takes nearly all, so that the line between two is crisp.
fn mixed_finish(texel: vec2i, density: f32) -> Finish {
    var sum = Finish();
    var all_weights = 0.0;
    var shares = vec2(0.0);
    for (var left = shot.materials; left != 0u; left &= left - 1u) {
        let material = firstTrailingBit(left);
        let lane = rank_of(material) % 2u;
        if lane == 0u {
            shares = blurred(material_plane(material), texel, shot.blur) / density + 1e-3;
        }
        let square = shares[lane] * shares[lane];
        let finish = shot.styles[material].finish;
        sum = Finish(sum.tint + finish.tint * square * square, sum.weights + finish.weights * square * square);
        all_weights += square * square;
    }
    return Finish(sum.tint / all_weights, sum.weights / all_weights);
}
