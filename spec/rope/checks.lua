-- What is demanded of a rope: each check has a figure, which must not be above its limit.
local checks = {}

for i, row in ipairs {
  { "finite", "any", 0, "nodes that are not finite" },
  { "error", "any", 0, "errors raised" },
  { "length", "links", 1e-4, "error of a link's length while nothing forces it, as a share" },
  { "into", "solid", 0.5, "depth of a link in the margin that it keeps, as a share" },
  { "through", "solid", 0, "shapes that it passed through in a frame" },
  { "ledge", "solid", 0, "one-way shapes that a node came down through in a frame" },
  { "unhindered", "solid", 0.001, "effect of a one-way shape on a rope on its way up, in lengths" },
  { "cut", "pieces", 0, "change of a node's velocity by a cut, in px/s" },
  { "momentum", "pieces", 0.01, "force from nowhere on a loose piece, as a share of its weight" },
  { "severed", "pieces", 1e-6, "effect of a kick to another piece, in lengths" },
  { "alone", "pieces", 60, "seconds until a piece rests while another falls" },
  { "energy", "1", 0.003, "rise of energy with no source, as a fall in lengths" },
  { "lively", "1", 0.05, "share of a swing's energy that is lost in ten seconds" },
  { "parted", "1", 0.005, "effect of what is beyond a still pin, in lengths" },
  { "rebuilt", "2", 0.001, "effect of building the surface another way, in lengths" },
  { "nudged", "3", 0.001, "effect of a change of 1e-9, in lengths" },
  { "rests", "4", 120, "seconds until it rests" },
  { "settles", "4", 0, "awake after settle()" },
  { "balanced", "4", 0.005, "move of a resting rope after a slight touch, in lengths" },
  { "sleeps", "4", 0, "woken or moved by an edit or a move out of reach" },
  { "wakes", "4", 0, "still asleep after an edit of what it touches" },
  { "slips", "5", 1, "seconds for which it stayed over 10% too long" },
  { "holds", "5", 0.25, "seconds for which a load alone held it over 10% too long" },
  { "eased", "5", 3, "seconds for which a node stayed inside a shape" },
  { "hitched", "6", 0.001, "difference of a long step from a second's, in lengths" },
  { "ticked", "7", 0.05, "difference of a stepped pin's rope from a smooth one's, in lengths" },
  { "shaken", "7", 0.2, "share of a 2 Hz shake's speed that smoothing takes" },
  { "unsmoothed", "7", 1e-6, "error of a pin's velocity with smoothing = 0, in px/s" },
  { "sent", "pins", 0, "distance of a pin from where it was sent" },
} do
  checks[i] = { name = row[1], point = row[2], limit = row[3], meaning = row[4] }
  checks[row[1]] = checks[i]
end

return checks
