// Answers the questions about a route that goes by events, from its past and its forecast.
#include "journey.h"

INLINE const Piece *piece_at(const Outlook *outlook, int index) {
  assert(index >= 0 && index < outlook->count);
  if (index < outlook->past_count) return (const Piece *)outlook->past + index;
  return &((const Foreseen *)outlook->future)[index - outlook->past_count].piece;
}

// The piece that starts with impact k.
static int index_of_impact(const Outlook *outlook, double k) {
  int low = 0, high = outlook->count;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (piece_at(outlook, middle)->impacts < k) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static int index_at(const Outlook *outlook, double t) {
  // Without branches, which a search cannot predict.
  int index = 0;
  for (int left = outlook->count; left > 1; left -= left / 2) {
    index += piece_at(outlook, index + left / 2)->start <= t ? left / 2 : 0;
  }
  return index;
}

static Outlook own_pieces(const Route *route) {
  return (Outlook){.past = pieces_of(route), .past_count = piece_count(route), piece_count(route)};
}

int sp_pieces_by(const Route *route, double t) {
  const Outlook outlook = own_pieces(route);
  return index_at(&outlook, t) + 1;
}

static double horizon(const Route *route) {
  const Journey *journey = journey_of(route);
  if (!isinf(journey->laws.max_time)) return journey->laws.max_time;
  return route->record.time + HORIZON;
}

static const char TOO_FAR[] =
    "it is still moving at the limit of 65,536 pieces, or of the work to find them";

static const char *why_unfinished(const Piece *last, double max_time, bool too_far) {
  if (last->mode == CUT_SHORT) {
    return last->start < max_time ? TOO_FAR : "it is still moving at 'max_time'";
  }
  if (is_at_rest(last)) return nullptr;
  return too_far ? TOO_FAR : "it is still moving 30 seconds from now";
}

// With an `until` below 0, it looks only at what has been.
static Status look(Route *route, double until, double impact, Outlook *outlook, Call *call) {
  const Journey *journey = journey_of(route);
  const double max_time = journey->laws.max_time;
  *outlook = own_pieces(route);
  bool ends = true;
  if (until >= 0 && !journey->fixed && route->record.time < max_time) {
    const Status status = sp_foresee(route, until, impact, outlook, &ends, call);
    if (status != DONE) return status;
    outlook->count += --outlook->past_count;
  }
  const int index = until < 0 ? outlook->count - 1 : index_at(outlook, until);
  const Piece *last = piece_at(outlook, index);
  const bool too_far = !ends && index == outlook->count - 1, stops = is_at_rest(last) && !too_far;
  outlook->route = route;
  outlook->earliest = journey->earliest;
  outlook->latest = too_far              ? max(last->start, route->record.time)
                    : stops || until < 0 ? INFINITY
                                         : until;
  outlook->forgotten = piece_at(outlook, 0)->impacts;
  outlook->duration = stops ? last->start : max_time;
  outlook->impacts = last->impacts;
  outlook->unfinished =
      stops || !is_at_rest(last) ? why_unfinished(last, max_time, too_far) : TOO_FAR;
  // One that does not come to rest has one more flight, which ends in no impact.
  outlook->flights = last->impacts + (outlook->unfinished != nullptr);
  return DONE;
}

static double end_of(const Outlook *outlook, int index) {
  return index + 1 < outlook->count ? piece_at(outlook, index + 1)->start : INFINITY;
}

static Stretch stretch_at(const Outlook *outlook, double t) {
  const int index = index_at(outlook, t);
  return stretch_of(piece_at(outlook, index), journey_of(outlook->route)->laws.drag,
                    end_of(outlook, index));
}

static double corner_after(const Outlook *outlook, double t) {
  int index = index_at(outlook, t);
  while (index + 1 < outlook->count && piece_at(outlook, index + 1)->smooth) index++;
  return end_of(outlook, index);
}

static Stretch flight(const Outlook *outlook, double k) {
  const bool open = k > outlook->impacts;
  int last = open ? index_at(outlook, outlook->latest) : index_of_impact(outlook, k) - 1;
  if (last > 0 && piece_at(outlook, last)->mode == CUT_SHORT) last--;
  int first = last;
  while (first > 0 && piece_at(outlook, first)->smooth) first--;
  return stretch_of(piece_at(outlook, first), journey_of(outlook->route)->laws.drag,
                    open ? min(end_of(outlook, last), outlook->latest) : end_of(outlook, last));
}

static Impact impact(const Outlook *outlook, double k) {
  const Piece *piece = piece_at(outlook, index_of_impact(outlook, k));
  const double *normal = piece->normal;
  return (Impact){piece->start, piece->speed, piece->id, {normal[0], normal[1], normal[2]}};
}

static double impacts_until(const Outlook *outlook, double t) {
  return piece_at(outlook, index_at(outlook, t))->impacts;
}

static double time_at(const Outlook *outlook, double x) {
  const double drag = journey_of(outlook->route)->laws.drag;
  for (int i = 0; i < outlook->count && piece_at(outlook, i)->start <= outlook->latest; i++) {
    const Piece *piece = piece_at(outlook, i);
    const double gap = x - piece->position[0], sign = gap > 0 ? -1 : 1, end = end_of(outlook, i);
    double t = piece->start;
    if (gap != 0) {
      t += time_to_reach(fabs(gap), sign * piece->velocity[0], sign * piece->acceleration[0], drag);
    }
    // Rounding may put it between the end of this piece and the start of the next.
    if (!isinf(end) && (piece_at(outlook, i + 1)->position[0] - x) * sign <= 0) t = min(t, end);
    if (t <= min(end, outlook->latest) && t >= outlook->earliest && t < NEVER) return t;
  }
  return NAN;
}

static Status latest_impacts(void *self, Call *call) {
  const Latest *latest = &journey_of(self)->impacts;
  return answer_range(call, latest->before, latest->last);
}

static Status resting(void *self, Call *call) {
  Route *route = self;
  const Journey *journey = journey_of(route);
  const Piece *present = present_piece(route);
  if (!journey->fixed && !is_at_rest(present)) return answer(call, false);
  const bool nothing_moves = !route->terrain || !route->terrain->roots[MOVING];
  if (!journey->fixed && nothing_moves &&
      is_undisturbed(route->terrain, present, &journey->bearings)) {
    return answer(call, true);
  }
  Outlook outlook;
  const Status status = look(route, route->record.time, INFINITY, &outlook, call);
  return status == DONE ? answer(call, outlook.duration <= route->record.time) : status;
}

const Way sp_by_events = {sp_launch_by_events,
                          sp_impulse_by_events,
                          sp_seek_by_events,
                          latest_impacts,
                          resting,
                          horizon,
                          look,
                          stretch_at,
                          flight,
                          impact,
                          impacts_until,
                          corner_after,
                          time_at};

static bool has_sensors(const Route *route) {
  return route->terrain && route->terrain->sensors + sensor_count(route) > 0;
}

// Goes through the crossings to come, until `count`, which is that of the past ones, reaches `k`.
static Status foresee_crossings(Route *route, double k, double *count, Crossing *crossing,
                                Call *call) {
  const Journey *journey = journey_of(route);
  if (!has_sensors(route) || route->record.time >= journey->laws.max_time) return DONE;
  Outlook outlook;
  Sensed sensed;
  if (look(route, horizon(route), INFINITY, &outlook, call) != DONE ||
      !sp_copy_sensed(route, 0, &sensed, call)) {
    return NEEDS_ROOM;
  }
  const double until = min(horizon(route), outlook.latest);
  k = min(k, *count + MAX_EVENTS);
  int64_t work = 0;
  double from = journey->bearings.elapsed;
  for (int i = outlook.past_count; i < outlook.count; i++, from = sensed.anchor = 0) {
    const Piece *piece = piece_at(&outlook, i);
    if (piece->start > until || piece->mode == CUT_SHORT) break;
    // A piece that a change ends at the clock is left out, as it is from a step.
    const double to = min(end_of(&outlook, i), until) - piece->start;
    if (i == outlook.past_count && to <= from && i + 1 < outlook.count) continue;
    while (work < MAX_WORK &&
           sp_next_crossing(&journey->laws, piece, &sensed, from, to, 0, crossing, &work)) {
      if (++*count >= k) return DONE;
      if (!sp_note_crossing(route, &sensed, crossing, call)) return NEEDS_ROOM;
      from = crossing->elapsed;
    }
  }
  return DONE;
}

static double crossings_so_far(const Route *route) {
  return way_of(route) == &sp_by_events
             ? journey_of(route)->forgotten_crossings + crossing_count(route)
             : 0;
}

Status sp_route_crossings(void *self, Call *call) {
  if (crossings_so_far(self) == 0) return answer_range(call, 0, 0);
  const Latest *latest = &journey_of(self)->crossings;
  return answer_range(call, latest->before, latest->last);
}

Status sp_route_crossing_count(void *self, Call *call) {
  double count = crossings_so_far(self);
  Crossing crossing;
  const Status status = foresee_crossings(self, INFINITY, &count, &crossing, call);
  return status == DONE ? answer(call, count) : status;
}

Status sp_route_crossing(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  double count = crossings_so_far(self);
  Crossing crossing = {};
  if (in->k <= count) {
    const double back = count - in->k;
    if (back >= crossing_count(self)) return no_answer(call, FORGOTTEN);
    crossing = crossings_of(self)[crossing_count(self) - 1 - (int)back];
  } else {
    const Status status = foresee_crossings(self, in->k, &count, &crossing, call);
    if (status != DONE) return status;
    if (count < in->k) return no_answer(call, "there is no such crossing");
  }
  call->out[1] = crossing.id;
  call->out[2] = crossing.entering;
  return answer(call, crossing.time);
}
