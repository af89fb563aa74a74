-- The animator's part of the scene that is hashed.
local EASES =
  { "quad", "cubic", "quart", "quint", "expo", "sine", "circ", "back", "elastic", "bounce" }
local WAYS = { "in", "out", "inout", "outin" }

---@param animator table a new one
---@param digest table
---@param steps number[]
return function(animator, digest, steps)
  local cards, calls = {}, 0
  local function heard(card)
    calls = calls + 1
    digest:add(calls, card and card.id or 0)
    if card then animator:kick(card, { x = 3 }, { bounce = 0.5, max = 101 }) end
  end
  for i = 1, 41 do
    local card, ease =
      { id = i, x = i, pos = { 0, 1 } }, EASES[i % 10 + 1] .. WAYS[math.floor(i / 10) % 4 + 1]
    cards[i] = card
    animator:to(
      card,
      { x = 100 },
      { time = i / 30, ease = ease, loops = i % 3 + 1, yoyo = i % 2 == 0, on_rest = heard }
    )
    animator:sequence({
      i / 100,
      { card, { pos = { 5, -5 } }, { duration = 0.2, bounce = 0.7, min = -5.5 } },
      heard,
    }, { loops = 2, tag = "s" .. i })
  end
  animator:every(
    0.07,
    function() animator:to(cards[calls % 41 + 1], { x = -calls }, { on_cancel = heard }) end
  )
  local twin
  for frame = 1, 70 do
    if frame == 20 then twin = animator:clone() end
    if frame == 30 then animator:copy_from(twin):finish("s7"):stop "s9" end
    digest:add(animator:step(steps[frame % #steps + 1]))
    for _, card in ipairs(cards) do
      digest:add(card.x, card.pos[1], card.pos[2], animator:velocity(card, "x"))
    end
  end
end
