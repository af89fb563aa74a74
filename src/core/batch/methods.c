// The methods that every batch has.
#include "member.h"

Status sp_check_index(const Batch *batch, Call *call) {
  const double index = call->in.index;
  if (index <= (double)(int64_t)batch->count) return DONE;
  return sp_refuse(call, "'i' is %.14g, but the batch has %d members", index, (int)batch->count);
}

// The record of a member is laid out for the shape of the batch.
static Status check_shape(const Batch *batch, const Object *member, Call *call) {
  if (member->width != batch->head.width) {
    return sp_refuse(call, "the members of this batch have %d %s, not %d", batch->head.width,
                     member->class->min_width == 1 ? "components" : "dimensions", member->width);
  }
  const size_t count = records_in(&batch->prototype.head);
  if (records_in(member) != count) {
    return sp_refuse(call, "the members of this batch have a 'count' of %d", (int)count);
  }
  return DONE;
}

Status sp_call_member(void *self, Call *call, const Method *method) {
  Batch *batch = self;
  if (UNLIKELY(sp_check_index(batch, call) != DONE)) return REFUSED;
  const size_t index = (size_t)(int64_t)call->in.index - 1;
  if (UNLIKELY(batch->row_size)) return traits_of(batch)->call_with_row(batch, index, method, call);
  const uint64_t columns = method->columns ? method->columns : ALL_COLUMNS;
  const Status status = method->function(load_member(batch, index, columns), call);
  if (method->reads_only || status != DONE) return status;
  if (method->columns && !UNLIKELY(columns_needed(batch, columns) & ~batch->varied)) {
    write_member(batch, index, columns);
    batch->asleep = false;
    return DONE;
  }
  load_member(batch, index, ~columns);
  if (check_shape(batch, &batch->member.head, call) == DONE)
    return sp_store_member(batch, index, batch->count, call);
  batch->member = batch->prototype;
  return REFUSED;
}

Status sp_batch_start(void *self, Call *call) {
  const BatchArguments *in = arguments_of(call);
  Batch *batch = self;
  memcpy(batch->options, call->options, sizeof batch->options);
  sp_adopt_prototype(batch, call->made);
  return sp_resize(batch, (size_t)in->n, call);
}

static const Kernel *kernel_of(const Batch *batch, const Call *call) {
  return traits_of(batch)->kernels[call->context->simd];
}

static Status step(void *self, Call *call) {
  Batch *batch = self;
  const Kernel *kernel = kernel_of(batch, call);
  if (batch->asleep && !kernel->keeps_time) return answer(call, 0);
  const size_t moving = kernel->step(batch, call->in.dt);
  if (!kernel->keeps_time) batch->asleep = moving == 0;
  return answer(call, (double)moving);
}

static Status length(void *self, Call *call) {
  return answer(call, (double)((const Batch *)self)->count);
}

static Status record_count(void *self, Call *call) {
  const Batch *batch = self;
  return answer(call, (double)(batch->count * records_in(&batch->prototype.head)));
}

static Status width(void *self, Call *call) { return answer(call, ((const Object *)self)->width); }

static Status resize(void *self, Call *call) {
  const BatchArguments *in = arguments_of(call);
  return sp_resize(self, (size_t)in->n, call);
}

static Status remove_member(void *self, Call *call) {
  if (sp_check_index(self, call) != DONE) return REFUSED;
  sp_remove_member(self, (size_t)call->in.index - 1);
  return DONE;
}

static Status set(void *self, Call *call) {
  Batch *batch = self;
  if (sp_check_index(batch, call) != DONE) return REFUSED;

  double *own = call->options, inherited[MAX_OPTION_NUMBERS];
  memcpy(inherited, batch->options, sizeof inherited);
  traits_of(batch)->override_options(inherited, own);
  for (int i = 0; i < MAX_OPTION_NUMBERS; i++) own[i] = given_or(own[i], inherited[i]);

  if (batch->head.class->member->make(nullptr, call) != DONE) return REFUSED;
  if (check_shape(batch, call->made, call) != DONE) return REFUSED;
  memcpy(&batch->member, call->made, size_of(call->made));
  const size_t index = (size_t)call->in.index - 1;
  if (traits_of(batch)->store_new) return traits_of(batch)->store_new(batch, index, call);
  return sp_store_member(batch, index, batch->count, call);
}

static int numbers_in_record(const Batch *batch) {
  return batch->head.width + traits_of(batch)->extra_numbers;
}

// Gives as many whole groups of members as fit in the list, and resumes for the rest.
static Status read_records(void *self, Call *call) {
  const Batch *batch = self;
  const size_t numbers = (size_t)numbers_in_record(batch);
  const size_t each = numbers * records_in(&batch->prototype.head);
  if (lacks_list(call, (int)(each * GROUP))) return NEEDS_LIST;
  const size_t from = (size_t)call->resume,
               room = (size_t)call->list_capacity / each / GROUP * GROUP;
  const size_t to = from + room < batch->count ? from + room : batch->count;
  kernel_of(batch, call)
      ->emit(batch, from, to, (Sink){(char *)call->list, numbers * sizeof(double), false});
  call->list_count = to > from ? (int)((to - from) * each) : 0;
  call->resume = to < batch->count ? (int)to : 0;
  return DONE;
}

Status sp_check_data(Call *call, double size) {
  if (!call->other) return sp_refuse(call, "'data' has been released");
  if (size <= call->other_size) return DONE;
  return sp_refuse(call, "'data' has %.14g bytes, but %.14g are needed", call->other_size, size);
}

static Status write_records(void *self, Call *call) {
  const BatchArguments *in = arguments_of(call);
  const Batch *batch = self;
  const double size = (double)sizeof(float) * numbers_in_record(batch);
  record_count(self, call);
  const double records = call->out[0];
  const double offset = given_or(in->offset, 0), stride = given_or(in->stride, size);
  if (stride < size) {
    return sp_refuse(call, "'stride' is %.14g, but a record takes %.14g bytes", stride, size);
  }
  const double end = records > 0 ? offset + (records - 1) * stride + size : offset;
  if (sp_check_data(call, end) != DONE) return REFUSED;
  kernel_of(batch, call)
      ->emit(batch, 0, batch->count,
             (Sink){(char *)call->other + (size_t)offset, (size_t)stride, true});
  return answer(call, records);
}

static const Range BYTE_COUNT = {0, LARGEST, "a whole number of bytes", .whole = true};
static const Param OFFSET = {ARGUMENT(BatchArguments, offset), &BYTE_COUNT, .optional = true};
static const Param STRIDE = {ARGUMENT(BatchArguments, stride), &BYTE_COUNT, .optional = true};
static const Param MEMBER_OPTIONS = {"options", .type = PARAM_OPTIONS, .optional = true};

const Method sp_batch_methods[] = {
    {"step", step, {&DT}, .gives = "i"},
    {"__len", length, .gives = "i"},
    {"records", record_count, .gives = "i"},
    {"width", width, .gives = "i"},
    {"resize", resize, .takes = {&SIZE}},
    {"remove", remove_member, .takes = {&INDEX}},
    {"set", set, .takes = {&INDEX, &MEMBER_OPTIONS}},
    {"read", read_records, {&OUT}, .gives = "l"},
    {"write", write_records, {&DATA, &OFFSET, &STRIDE}, .gives = "i"},
    {},
};
