// The kernels of an animator's batch.
#include "../spring/animated.h"
#include "sink.h"
#include "strides.h"

static size_t step_animated(Batch *batch, double dt) {
  const uint64_t own = COLUMNS(AnimatedRecord, tuning) | COLUMNS(AnimatedRecord, early);
  const bool alike = !(batch->varied & own & ~COLUMNS(AnimatedRecord, tuning.precision));
  double *offsets = VALUES(batch, AnimatedRecord, motion.offset);
  double *velocities = VALUES(batch, AnimatedRecord, motion.velocity);
  double *precisions = VALUES(batch, AnimatedRecord, tuning.precision);
  Strides strides = no_strides();
  Tally moving = {0};
  for (size_t i = 0, count = batch->count; i < count; i += SP_LANES) {
    if (i == 0 || !alike) {
      Tuning tuning;
      real early, none = splat(0);
      LOAD(batch, AnimatedRecord, tuning, i, tuning);
      LOAD(batch, AnimatedRecord, early, i, early);
      STORE(batch, AnimatedRecord, early, i, none);
      follow_tuning(&strides, tuning, most(dt - early, 0));
    }
    const Tuning tuning = strides.tuning;
    Stride stride = strides.stride;
    stride.rest_energy = rest_energy(tuning.stiffness, tuning.damping, *lanes_at(precisions, i));
    Motion motion = {*lanes_at(offsets, i), *lanes_at(velocities, i)};
    if (dt > 0) motion = oscillate(motion, tuning, stride);
    *lanes_at(offsets, i) = motion.offset;
    *lanes_at(velocities, i) = motion.velocity;
    tally(&moving, in_motion(motion, tuning.stiffness));
  }
  return total(moving, batch);
}

INLINE void emit_animated_lanes(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  const real value = unclamped_value(*lanes_at(VALUES(batch, AnimatedRecord, motion.offset), i),
                                     *lanes_at(VALUES(batch, AnimatedRecord, target), i),
                                     *lanes_at(VALUES(batch, AnimatedRecord, written), i));
  put_records(sink.floats, sink.start, sink.stride, live, &value, (size_t)width);
}

static void emit_animated(const Batch *batch, size_t from, size_t to, Sink sink) {
  emit_members(batch, 1, from, to, sink, emit_animated_lanes);
}
