-- Sends the requests of a file in turn, one a line: path, token, cookie and body, split by tabs. COUNTER in a body
-- becomes a number that never repeats. It prints its figures as JSON.
local requests, sent, threads = {}, 0, {}
failed = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  for line in io.lines(args[1]) do
    local path, token, cookie, body = line:match('^([^\t]*)\t([^\t]*)\t([^\t]*)\t(.*)$')
    local headers = { ['Content-Type'] = 'application/json', ['MCP-Protocol-Version'] = '2025-11-25' }
    headers.Authorization = 'Bearer ' .. token
    if token == '' then
      headers = cookie ~= '' and { Cookie = cookie } or {}
    end
    table.insert(requests, { path = path, headers = headers, body = body ~= '' and body or nil })
  end
  start = os.time()
end

function request()
  sent = sent + 1
  local next = requests[sent % #requests + 1]
  local body = next.body and (next.body:gsub('COUNTER', start .. '-' .. sent))
  return wrk.format(body and 'POST' or 'GET', next.path, next.headers, body)
end

function response(status, _, body)
  if status ~= 200 or body:find('"isError":true', 1, true) or body:find('"error":{', 1, true) then
    failed = failed + 1
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"requests":%d,"seconds":%f,"bytes":%d,"p50":%f,"p99":%f,"failed":%d}',
    summary.requests, summary.duration / 1e6, summary.bytes, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3,
    threads[1]:get('failed') + errors.connect + errors.read + errors.write + errors.timeout))
end
