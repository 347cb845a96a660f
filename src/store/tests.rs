//! The real slots on real threads, for the sanitizers to watch.
#![allow(unsafe_code)]

use std::time::Duration;

use super::*;
use crate::leaf::Layout;
use crate::sys::Deadline;

/// Enough for the arenas to move from the allocator to pages of their own.
const SQUARES: u32 = 12_000;

const TAG: Tag = 7;

fn leaf(number: u32) -> Leaf {
    let mut leaf = Leaf::EMPTY;
    Layout::Bits.add_row(&mut leaf, number as usize % 32, number + 1, 1);
    leaf
}

/// Gives each number a node, whose child and result is that number's leaf.
fn add_all(access: &mut Access<'_>, first: u32) -> Result<Vec<Id>, Full> {
    let (mut scratch, mut nodes) = (Scratch::default(), vec![Id::EMPTY; SQUARES as usize]);
    for number in (first..SQUARES).chain(0..first) {
        let ([mut child, mut node], cells) = ([[Id::EMPTY]; 2], leaf(number));
        access.intern_leaves(&[cells], &mut child, &mut scratch)?;
        access.intern_nodes(&[[child[0]; 4]], &mut node, &mut scratch)?;
        if !access.nodes().has_result(node[0], TAG) {
            access.nodes().set_result(node[0], TAG, child[0]);
        }
        // SAFETY: the id is read from the store.
        let result = unsafe { access.leaf(access.nodes().result(node[0])) };
        assert_eq!(*result, cells);
        nodes[number as usize] = node[0];
    }
    Ok(nodes)
}

/// Runs [`add_all`] on 2^`splits` threads at once.
fn race(access: &mut Access<'_>, splits: u32, first: u32) -> Result<Vec<Id>, Full> {
    let Some(splits) = splits.checked_sub(1) else {
        return add_all(access, first);
    };
    let [mut own, mut other] = access.split();
    let (own, others) = std::thread::scope(|scope| {
        let rival = scope.spawn(move || race(&mut other, splits, first + (100 << splits)));
        (race(&mut own, splits, first), rival.join().unwrap())
    });
    let (own, others) = (own?, others?);
    assert!(own == others);
    Ok(own)
}

#[test]
fn threads_agree_on_squares_that_then_outlive_growth_and_collection() {
    let mut store = Store::new(Some(64 << 20));
    store.attempt(|_| Ok(())).unwrap();
    let nodes = loop {
        match store.open(|mut access| race(&mut access, 2, 0)) {
            Ok(nodes) => break nodes,
            Err(Full) => store.grow().unwrap(),
        }
    };
    let kept = (0..SQUARES).step_by(7);
    let roots: Vec<_> = kept
        .clone()
        .map(|number| store.root(&[nodes[number as usize]]))
        .collect();
    store.shrink().unwrap();
    assert_eq!(
        [store.nodes.len(), store.leaves.len()],
        [1 + roots.len(); 2]
    );
    for (number, root) in kept.zip(roots) {
        let (node, child) = (root.id(&store), store.make_leaf(&leaf(number)).unwrap());
        assert_eq!(store.join([child; 4]).unwrap(), node);
        assert_eq!(store.nodes().result(node), child);
    }
}

#[test]
fn a_store_can_be_read_between_the_pieces_of_growth_and_collection() {
    let mut store = Store::new(Some(64 << 20));
    let make = |store: &mut Store, number| {
        let child = store.make_leaf(&leaf(number))?;
        store.join([child; 4])
    };
    let mut roots = Vec::new();
    let mut fill = |store: &mut Store| {
        for number in 0..SQUARES {
            let node = make(store, number)?;
            roots.extend((number % 7 == 0).then(|| (number, store.root(&[node]))));
        }
        Ok(())
    };
    store.attempt(&mut fill).unwrap();
    let plans: [fn(&mut Store); 3] = [
        |store| store.nodes.plan(1 << 16, 1 << 17),
        |store| store.plan_room(false).unwrap(),
        |store| store.plan_room(true).unwrap(),
    ];
    for plan in plans {
        plan(&mut store);
        let mut pieces = 0;
        while !store.do_chores(None, &Deadline::after(Duration::ZERO)) {
            pieces += 1;
            store.finish_slide();
            for (number, root) in roots.iter().step_by(50) {
                assert_eq!(
                    *store.leaf(store.children(root.id(&store))[0]),
                    leaf(*number)
                );
            }
        }
        assert!(pieces > 20, "{pieces}");
        for (number, root) in &roots {
            assert_eq!(make(&mut store, *number).unwrap(), root.id(&store));
        }
    }
    assert!(store.collections >= 2 && store.nodes.len() < SQUARES as usize);
}

#[test]
#[should_panic = "an id of no square"]
fn a_forged_id_does_not_get_into_the_store() {
    let _ = Store::new(None).attempt(|store| store.join([Id(Id::MARKER.0 + 5); 4]));
}

#[test]
fn squares_that_are_made_again_are_told_from_new_ones() {
    let times_made = |stride: u32| {
        let (mut store, mut rework) = (Store::new(None), Rework::default());
        for round in 0..8 {
            let make = |store: &mut Store| {
                (0..SQUARES).try_for_each(|number| {
                    let west = store.make_leaf(&leaf(round * stride + number))?;
                    let east = store.make_leaf(&leaf(round * stride + number + 1))?;
                    store.join([west; 4])?;
                    store.join([west, east, west, east]).map(drop)
                })
            };
            store.attempt(make).unwrap();
            while !rework.count(&store, &Deadline::after(Duration::ZERO)) {}
            store.shrink().unwrap();
            rework.skip(&store);
        }
        assert_eq!(rework.made(), f64::from(8 * SQUARES));
        rework.times()
    };
    assert!((6.0..11.0).contains(&times_made(0)));
    assert!((0.8..1.25).contains(&times_made(SQUARES)));
}
