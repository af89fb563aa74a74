// Spells a method's declaration out for one width, so that calls need not.
#include "host.h"

#include "../core/batch/batch.h"

static void add_argument(Binding *binding, const Param *param, int part, int component) {
  assert(binding->argument_count < MAX_ARGUMENTS);
  const int into = (int)(param->offset / sizeof(double)) + part;
  binding->arguments[binding->argument_count++] = (Argument){param, param->range, into, component};
}

static void bind_arguments(Binding *binding) {
  if (binding->of_member) add_argument(binding, &INDEX, 0, 0);
  for (int i = 0; i < MAX_PARAMS && binding->method.takes[i]; i++) {
    const Param *param = binding->method.takes[i];
    if (param->type == PARAM_VECTOR) {
      const int width = binding->width;
      for (int j = 0; j < width; j++) add_argument(binding, param, j, width > 1 ? j + 1 : 0);
      binding->exact = true;
    } else {
      add_argument(binding, param, 0, 0);
    }
  }
}

void sp_bind(Binding *binding, Host *host, const Class *class, int width, const Method *method,
             bool of_member) {
  *binding = (Binding){host, class, width, of_member, .method = *method, .makes = class};
  bind_arguments(binding);
  for (const char *result = method->gives; result && *result; result++) {
    const bool vector = *result == 'v';
    assert(binding->result_count + (vector ? width : 1) <= MAX_RESULTS);
    memset(&binding->results[binding->result_count], vector ? 'n' : *result,
           vector ? (size_t)width : 1);
    binding->result_count += vector ? width : 1;
  }
}

const Binding *sp_push_function(lua_State *L, int shared, const Binding *binding,
                                lua_CFunction run) {
  Binding *copy = lua_newuserdatauv(L, sizeof *copy, 0);
  *copy = *binding;
  lua_pushvalue(L, shared);
  lua_pushcclosure(L, run, 2);
  return copy;
}
