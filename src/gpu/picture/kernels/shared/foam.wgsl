// How white each particle is drawn. Particles change places at every sort, so it is kept by their ids, in a
// direct-mapped table: a word has the amount, and above that a tag which tells whose it is.

var<storage, read_write> foam: array<u32>;

fn foam_tag(id: u32) -> u32 {
    return (id / arrayLength(&foam)) << 16u;
}

fn foam_of(id: u32) -> f32 {
    let word = foam[id % arrayLength(&foam)];
    return select(0.0, unpack2x16unorm(word).x, (word & 0xffff0000u) == foam_tag(id));
}

fn set_foam(id: u32, amount: f32) {
    foam[id % arrayLength(&foam)] = foam_tag(id) | pack2x16unorm(vec2(amount, 0.0));
}
