//! What drains have taken.

use meniscus::{Drain, ErrorKind, Material, World};

use crate::support::*;

fn amounts(world: &World) -> Vec<f64> {
    world.measure(&rect(-1.0, -1.0, 5.0, 5.0)).unwrap()
}

#[test]
fn drains_count_all_that_leaves_the_world_by_material() {
    let liquids = sized(2.0, 2.0).water(rect(0.0, 0.0, 2.0, 0.2)).fill(Material::Oil, rect(0.0, 0.2, 2.0, 0.4));
    let mut world = liquids.fill(Material::Beads, rect(0.1, 1.0, 0.2, 1.1)).build();
    let (start, mut slow) = (amounts(&world), Drain::new(rect(1.5, 0.0, 2.0, 0.4)));
    slow.rate = Some(0.02);
    let ids = [Drain::new(rect(0.0, 0.0, 0.3, 0.1)), slow].map(|drain| world.add_drain(&drain).unwrap());
    assert_eq!(world.drained(ids[0]), Ok(vec![0.0; 5]));
    advance(&mut world, 0.5);
    world.set_drain(ids[0], &Drain::new(rect(0.0, 0.0, 0.4, 0.2))).unwrap();
    advance(&mut world, 0.5);
    let ([fast, slow], left) = (ids.map(|id| world.drained(id).unwrap()), amounts(&world));
    for material in 0..3 {
        assert_below(0.0, fast[material]);
        assert_near(fast[material] + slow[material] + left[material], start[material], 1e-12);
    }
    assert_near(slow.iter().sum(), 0.02, 0.0005);
    world.remove_drain(ids[0]).unwrap();
    assert_eq!(world.drained(ids[0]).unwrap_err().kind(), ErrorKind::StaleId);
}

#[test]
fn the_count_is_in_the_hash_and_comes_back_with_a_snapshot() {
    let shape = rect(0.0, 0.0, 0.2, 0.2);
    let [mut drained, mut emptied] = [(); 2].map(|()| tank().fill(Material::Beads, shape.clone()).build());
    let [id, _] =
        [&mut drained, &mut emptied].map(|world| world.add_drain(&Drain::new(rect(0.0, 0.0, 1.0, 1.0))).unwrap());
    let early = drained.snapshot().unwrap();
    emptied.remove_liquid(&shape, None).unwrap();
    [&mut drained, &mut emptied].into_iter().for_each(|world| world.step(FRAME).unwrap());
    assert_eq!(drained.to_scene(), emptied.to_scene());
    assert_ne!(drained.state_hash(), emptied.state_hash());
    emptied.restore(&drained.snapshot().unwrap()).unwrap();
    assert_near(emptied.drained(id).unwrap()[Material::Beads.index()], 0.04, 1e-12);
    drained.restore(&early).unwrap();
    assert_eq!(drained.drained(id), Ok(vec![0.0; 5]));
}
