//! Finds the crossings between two lists of boxes.

use bevy::{prelude::*, tasks::ComputeTaskPool};

use crate::geometry::{
    bvh::Bvh,
    swept_box::{Crossing, Met, SweptBox, cross},
};

/// How many boxes a thread takes at a time.
const BATCH: usize = 1024;

/// It keeps only its memory, and a tree for as long as the boxes in that stay as they are.
#[derive(Default)]
pub(crate) struct CrossingFinder {
    indexed: Vec<Rect>,
    tree: Bvh,
    batches: Vec<Vec<Crossing>>,
}

impl CrossingFinder {
    /// Adds the crossings of sensors with the boxes on their layers. Only the shorter list is indexed.
    pub fn find(
        &mut self,
        sensors: &[SweptBox],
        (others, met): (&[SweptBox], Met),
        found: &mut Vec<Crossing>,
    ) {
        let has_few_sensors = sensors.len() < others.len();
        let (few, many) = if has_few_sensors { (sensors, others) } else { (others, sensors) };
        if !few.iter().map(SweptBox::bounds).eq(self.indexed.iter().copied()) {
            self.indexed.clear();
            self.indexed.extend(few.iter().map(SweptBox::bounds));
            self.tree.rebuild(self.indexed.iter().copied());
        }
        let search = |batch: &[SweptBox], found: &mut Vec<Crossing>| {
            for one in batch {
                self.tree.search(one.bounds(), |index| {
                    let (sensor, other) =
                        if has_few_sensors { (&few[index], one) } else { (one, &few[index]) };
                    if sensor.layers.intersects(other.layers) && sensor.entity != other.entity {
                        found.extend(
                            cross(sensor, other).map(|crossing| Crossing { met, ..crossing }),
                        );
                    }
                });
            }
        };
        let pool = ComputeTaskPool::try_get().filter(|pool| pool.thread_num() > 1);
        let Some(pool) = pool.filter(|_| many.len() > BATCH) else { return search(many, found) };
        self.batches.resize_with(self.batches.len().max(many.len().div_ceil(BATCH)), default);
        pool.scope(|scope| {
            for (batch, found) in many.chunks(BATCH).zip(&mut self.batches) {
                scope.spawn(async { search(batch, found) });
            }
        });
        self.batches.iter_mut().for_each(|batch| found.append(batch));
    }
}
