---@meta _
-- Editor definitions for what all kinds share. The functions of each kind are in its own file.

---@class sproing
---@field version string
---@field simd "sse2"|"avx2"|"avx512"|"neon"|"scalar" The instructions that batches use.
---@field presets table<string, sproing.TuningForm> Tunings by name. Add your own.
local sproing

---@alias sproing.Up "-y"|"+y"

---`{1, 2}` or `{x = 1, y = 2}`, with a third coordinate in 3D.
---@alias sproing.Point number[]|{ x: number, y: number, z?: number }

---Give one form: by stiffness, by frequency, by duration, or by half-life.
---@class sproing.TuningForm
---@field stiffness? number
---@field damping? number Critical unless given.
---@field mass? number
---@field frequency? number In Hz.
---@field damping_ratio? number
---@field duration? number Seconds for one undamped swing.
---@field bounce? number Above -1 and at most 1; 0 does not overshoot.
---@field halflife? number Seconds to cover half the distance.

---@class sproing.Tuning: sproing.TuningForm
---@field preset? string A name in `sproing.presets`.
---@field precision? number It rests once this little motion is left.
---@field integrator? "exact"|"euler"

---@class sproing.Saved
---@field version integer
---@field kind string
---@field width integer
---@field state table<string, (number|string)[]>

---@class sproing.Object
local Object

---@generic T
---@param self T
---@return T twin
function Object.clone(self) end

---Takes over a twin's whole state, allocating only if it has grown.
---@generic T
---@param self T
---@param other T
---@return T self
function Object.copy_from(self, other) end

---A plain table that any serialiser can store.
---@return sproing.Saved
function Object:save() end

---The object that was saved, going on bit for bit.
---@param saved sproing.Saved
---@param terrain? sproing.Terrain The terrain, if it had one.
---@return any
function sproing.load(saved, terrain) end

---@class sproing.Batch: sproing.Object
---@operator len: integer
---@field step fun(self: self, dt: number): integer Advances all; returns how many still move.
---@field records fun(self: self): integer How many records `read` and `write` give.
---@field width fun(self: self): integer The components or dimensions of each member.
---@field resize fun(self: self, n: integer): self
---@field remove fun(self: self, i: integer): self Moves the last member into `i`.
---@field read fun(self: self, out?: number[]): number[] All records, flat.
---@field write fun(self: self, data: userdata, offset?: integer, stride?: integer): integer All records as floats into a LÖVE Data; returns how many.

---@class sproing.Mesh
---@field draw fun(self: self, shader?: userdata) Draws the shape at every record, in one call.

---How a batch of routes is drawn. Lists are spread over a member's `life`.
---@class sproing.Look
---@field colors? number[][] Each `{r, g, b[, a]}`.
---@field sizes? number[] Scales.
---@field spin? sproing.Range In radians a second, until it rests.
---@field align? boolean Turn along the velocity.

---In LÖVE, something that draws a whole batch.
---@param batch sproing.Batch
---@param shape number|userdata A Mesh, an image, or the size of a square.
---@param look? sproing.Look
---@return sproing.Mesh
function sproing.mesh(batch, shape, look) end
