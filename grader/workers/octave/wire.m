% The format of values/wire.py, and the pipe that carries it.

function [reader, writer] = grader_pipe()
  % Moves the pipes off the standard streams, so that the program's input and output cannot touch them.
  persistent ends
  if isempty(ends)
    mlock();
    empty = '.octave-empty';
    ends = [0, fopen(empty, 'w')];
    ends(1) = fopen(empty, 'r');
    dup2(stdin, ends(1));
    dup2(stdout, ends(2));
    dup2(fopen(empty, 'r'), stdin);
    unlink(empty);
  end
  reader = ends(1);
  writer = ends(2);
end

function grader_send(bytes)
  [~, writer] = grader_pipe();
  fwrite(writer, [typecast(uint32(numel(bytes)), 'uint8'), bytes]);
  fflush(writer);
end

function value = grader_receive()
  reader = grader_pipe();
  count = fread(reader, 1, 'uint32');
  if isempty(count)
    builtin('exit');
  end
  value = grader_decode(fread(reader, [1, count], '*uint8'), 1);
end

function bytes = grader_head(tag, count)
  bytes = [uint8(tag), typecast(uint32(count), 'uint8')];
end

function bytes = grader_text(tag, text)
  bytes = [uint8(tag), typecast(uint32(numel(text)), 'uint8'), uint8(text(:).')];
end

function bytes = grader_items(tag, count, items, depth)
  for k = 1:numel(items)
    items{k} = grader_encode(items{k}, depth + 1);
  end
  bytes = [uint8(tag), typecast(uint32(count), 'uint8'), items{:}];
end

function bytes = grader_encode(value, depth)
  if isfloat(value) && isreal(value)
    bytes = grader_numbers('f', double(full(value)));
  elseif islogical(value)
    bytes = grader_numbers('b', uint8(full(value)));
  elseif ischar(value) && (isrow(value) || isempty(value))
    bytes = grader_text('s', value);
  elseif depth > 50
    bytes = grader_text('u', [class(value) ' nested too deep']);
  elseif isstruct(value) && isscalar(value) && isfield(value, 'grader_lent')
    bytes = grader_text('p', value.grader_lent);
  elseif isstruct(value) && isscalar(value)
    bytes = grader_items('d', numfields(value), [__fieldnames__(value), struct2cell(value)].', depth);
  elseif isstruct(value)
    bytes = grader_items('l', numel(value), num2cell(value), depth);
  elseif iscell(value)
    bytes = grader_items('l', numel(value), value, depth);
  elseif isinteger(value)
    bytes = grader_numbers('i', int64(value));
  elseif isfloat(value)
    bytes = grader_numbers('c', double(full(value)));
  elseif is_function_handle(value) && any(strcmp(func2str(value), grader_plan().provided))
    bytes = grader_text('p', func2str(value));
  else
    bytes = grader_text('u', class(value));
  end
end

function bytes = grader_numbers(kind, value)
  entries = permute(value, ndims(value):-1:1)(:).';
  if kind == 'c'
    entries = [real(entries); imag(entries)](:).';
  end
  if ~isscalar(value)
    head = [uint8(['a', kind]), ndims(value), typecast(uint32(size(value)), 'uint8')];
    bytes = [head, typecast(entries, 'uint8')];
  elseif kind == 'b'
    bytes = uint8('FT'(value + 1));
  else
    bytes = [uint8(kind), typecast(entries, 'uint8')];
  end
end

function [value, at] = grader_decode(bytes, at)
  tag = char(bytes(at));
  at += 1;
  switch tag
    case 'a'
      rank = double(bytes(at + 1));
      shape = double(typecast(bytes(at + 2:at + 1 + 4 * rank), 'uint32'));
      [value, at] = grader_entries(char(bytes(at)), prod(shape), bytes, at + 2 + 4 * rank);
      if rank > 1
        value = permute(reshape(value, shape(end:-1:1)), rank:-1:1);
      end
    case {'f', 'i', 'c'}
      [value, at] = grader_entries(tag, 1, bytes, at);
    case {'T', 'F'}
      value = tag == 'T';
    case 'N'
      value = [];
    otherwise
      [value, at] = grader_counted(tag, double(typecast(bytes(at:at + 3), 'uint32')), bytes, at + 4);
  end
end

function [value, at] = grader_counted(tag, count, bytes, at)
  if any(tag == 'ltde')
    value = cell(1, count * (1 + (tag == 'd')));
    for k = 1:numel(value)
      [value{k}, at] = grader_decode(bytes, at);
    end
    if tag == 'd'
      value = cell2struct(value(2:2:end), value(1:2:end), 2);
    end
    return
  end
  value = char(bytes(at:at + count - 1));
  at += count;
  if tag == 'p'
    value = grader_revived(value);
  elseif tag == 'x'  % text, say, which is here just its content
    [value, at] = grader_decode(bytes, at);
  end
end

function [column, at] = grader_entries(kind, count, bytes, at)
  span = count * [1, 8, 8, 16](kind == 'bifc');
  raw = bytes(at:at + span - 1);
  at += span;
  if kind == 'b'
    column = raw(:) ~= 0;
  else
    column = double(typecast(raw, {'int64', 'double', 'double complex'}{kind == 'ifc'})(:));
  end
end
