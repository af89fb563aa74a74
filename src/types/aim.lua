---@meta _

---@class sproing
local sproing

---Give one of `time`, `apex`, `speed` and `angle`.
---@class sproing.AimOptions
---@field from sproing.Point
---@field to sproing.Point
---@field target_velocity? sproing.Point
---@field gravity? number
---@field drag? number As for a route.
---@field wind? sproing.Point As for a route.
---@field up? sproing.Up|"+z"
---@field time? number
---@field apex? number The height above the higher end.
---@field speed? number
---@field angle? number Above the horizontal.
---@field high? boolean The latest answer, not the earliest.

---The velocity that meets the target, and then the time; or nil and a reason.
---@param options sproing.AimOptions
---@return number? vx
---@return number|string vy
---@return number vz_or_time
---@return number? time
function sproing.aim(options) end

---Give one of `time` and `apex`.
---@class sproing.TossOptions: sproing.RouteStart
---@field to number|sproing.Point|{ x: number, z?: number } Where it rests: its coordinates other than `up`.
---@field time? number Of the last impact.
---@field apex? number The height above the start.

---The route that comes to rest exactly there.
---@param options sproing.TossOptions
---@return sproing.Route? route
---@return string? reason
function sproing.toss(options) end
