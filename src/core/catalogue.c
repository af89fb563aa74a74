// Everything that the core offers.
#include "kind.h"

extern const Kind sp_spring_kind, sp_springs_kind, sp_easing_kind, sp_animator_kind;
extern const Kind sp_route_kind, sp_routes_kind, sp_terrain_kind, sp_terrain_route_kind;
extern const Kind sp_pendulum_kind, sp_pendulums_kind, sp_chain_kind, sp_chains_kind;
extern const Kind sp_rope_kind;
extern const Method sp_aim, sp_toss;

const Kind *const sp_kinds[] = {
    &sp_spring_kind,   &sp_springs_kind,
    &sp_route_kind,    &sp_routes_kind,
    &sp_terrain_kind,  &sp_terrain_route_kind,
    &sp_pendulum_kind, &sp_pendulums_kind,
    &sp_chain_kind,    &sp_chains_kind,
    &sp_rope_kind,     &sp_easing_kind,
    &sp_animator_kind, NULL,
};

const Method *const sp_functions[] = {&sp_aim, &sp_toss, NULL};
