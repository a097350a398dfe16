-- Lists a sealed file, and takes what it holds out of memory, unless another process got there first.
--
-- KEYS: the list of files; then the log, or the messages and their positions.
-- ARGV: the length that the list should have, and the file's record; then the first id of the log to keep,
--       or each message's id and the SHA-1 of its body. A message that has changed since it was read stays.

if redis.call('LLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
redis.call('RPUSH', KEYS[1], ARGV[2])
if #KEYS == 2 then
  redis.call('XTRIM', KEYS[2], 'MINID', ARGV[3])
  return 1
end
for at = 3, #ARGV, 2 do
  if redis.sha1hex(redis.call('HGET', KEYS[2], ARGV[at]) or '') == ARGV[at + 1] then
    redis.call('HDEL', KEYS[2], ARGV[at])
    redis.call('ZREM', KEYS[3], ARGV[at])
  end
end
return 1
