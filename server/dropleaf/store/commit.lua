-- Applies a batch of commits in order, each whole or not at all. Bodies are opaque, and numbers stay strings
-- wherever they are stored, because Lua prints only 14 digits.
--
-- KEYS: the list of tables; then for each commit its seq, entities, log, messages, positions, lease and receipt keys.
-- ARGV: the life of a receipt and this process's id; then for each commit: table id, seq, log entry, news,
--       has receipt, receipt, three counts, and that many entity pairs, deleted ids and (id, position, body) messages.
-- Each answer is 1 (committed), 0 (conflict), -1 (a key holds something else) or the earlier receipt.

local call = redis.call

-- unpack fails at about 8,000 values. The step is even, so pairs stay together.
local function in_slices(command, key, first, last)
  for from = first, last, 1000 do
    call(command, key, unpack(ARGV, from, math.min(from + 999, last)))
  end
end

local function holds(key, wanted)
  local found = call('TYPE', key).ok
  return found == wanted or found == 'none'
end

local function apply(k, a, first_deleted, first_message, stop)
  local seq_key, entities, log, messages, positions, lease, receipt_key = unpack(KEYS, k, k + 6)
  local table_id, seq, entry, news, has_receipt, receipt = unpack(ARGV, a, a + 5)

  local earlier, current, holder = unpack(call('MGET', receipt_key, seq_key, lease))
  if has_receipt == '1' and earlier then return earlier end
  if tonumber(current or '0') + 1 ~= tonumber(seq) or (holder and holder ~= ARGV[2]) then return 0 end

  -- A script that fails keeps its earlier writes, so all that can fail comes first. XADD checks its own key and id.
  if not holds(entities, 'hash') then return -1 end
  if first_message < stop and not (holds(messages, 'hash') and holds(positions, 'zset')) then return -1 end
  if seq == '1' and not holds(KEYS[1], 'list') then return -1 end
  call('XADD', log, seq .. '-0', 'entry', entry, 'news', news)

  call('SET', seq_key, seq)
  if seq == '1' then call('RPUSH', KEYS[1], table_id) end
  in_slices('HSET', entities, a + 9, first_deleted - 1)
  in_slices('HDEL', entities, first_deleted, first_message - 1)
  for m = first_message, stop - 1, 3 do
    call('ZADD', positions, 'NX', ARGV[m + 1], ARGV[m])
    call('HSET', messages, ARGV[m], ARGV[m + 2])
  end
  if has_receipt == '1' then call('SET', receipt_key, receipt, 'EX', ARGV[1]) end
  if holder then call('DEL', lease) end
  return 1
end

local answers, a = {}, 3
for k = 2, #KEYS, 7 do
  local first_deleted = a + 9 + 2 * ARGV[a + 6]
  local first_message = first_deleted + ARGV[a + 7]
  local stop = first_message + 3 * ARGV[a + 8]
  answers[#answers + 1] = apply(k, a, first_deleted, first_message, stop)
  a = stop
end
return answers
