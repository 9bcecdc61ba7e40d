% Functions of MATLAB, then of its toolboxes, that some or all versions of Octave lack.

function text = string(value)
  text = grader_string(value);
end

function count = strlength(text)
  count = cellfun('length', cellstr(text));
end

function text = append(varargin)
  text = grader_plus('', varargin{:});
end

function found = contains(text, patterns, varargin)
  [text, patterns] = deal(grader_texts(text), grader_texts(patterns));
  if nargin > 3 && varargin{2}  % 'IgnoreCase'
    [text, patterns] = deal(lower(text), lower(patterns));
  end
  found = false(size(text));
  for pattern = patterns(:).'
    found |= isempty(pattern{1}) | ~cellfun('isempty', strfind(text, pattern{1}));
  end
end

function texts = grader_texts(texts)
  % Unlike cellstr, keeps spaces at the end.
  if ischar(texts)
    texts = {texts};
  end
end

function [values, positions] = mink(x, k, varargin)
  [values, positions] = grader_first(x, k, 1, varargin{:});
end

function [values, positions] = maxk(x, k, varargin)
  [values, positions] = grader_first(x, k, -1, varargin{:});
end

function [values, positions] = grader_first(x, k, direction, dimension, varargin)
  if nargin > 4
    grader_gap('the options of mink and maxk');
  elseif nargin < 4
    dimension = [find(size(x) ~= 1, 1), 1](1);
  end
  [values, positions] = sort(direction * double(x), dimension);  % so that NaN comes last both ways
  index = repmat({':'}, 1, max(ndims(x), dimension));
  index{dimension} = 1:min(k, size(x, dimension));
  values = cast(direction * values(index{:}), class(x));
  positions = positions(index{:});
end

function count = height(x)
  count = size(x, 1);
end

function count = width(x)
  count = size(x, 2);
end

function x = clip(x, lowest, highest)
  x = min(max(x, lowest), highest) + 0 ./ ~isnan(x);
end

function y = rms(x, varargin)
  y = sqrt(grader_reduce('mean', 1, abs(x) .^ 2, varargin{:}));
end

function y = pagetranspose(x)
  y = permute(x, [2, 1, 3:ndims(x)]);
end

function z = pagemtimes(x, y, varargin)
  if nargin > 2 || ndims(x) > 3 || ndims(y) > 3
    grader_gap('this form of pagemtimes');
  end
  for page = max(size(x, 3), size(y, 3)):-1:1
    z(:, :, page) = x(:, :, min(page, end)) * y(:, :, min(page, end));
  end
end

function failure = MException(identifier, template, varargin)
  failure = struct('message', sprintf(template, varargin{:}), 'identifier', identifier, 'stack', dbstack(1));
end

function throw(failure)
  grader_throw(failure, 'throw');
end

function throwAsCaller(failure)
  grader_throw(failure, 'throwAsCaller');
end

function text = getReport(failure, varargin)
  text = failure.message;
end

function mustBeVector(x, varargin)
  assert(isvector(x) || (nargin > 1 && isempty(x)), 'Value must be a vector.');
end

function mustBeScalarOrEmpty(x)
  assert(numel(x) <= 1, 'Value must be a scalar or be empty.');
end

function mustBeInRange(x, lowest, highest, varargin)
  is_open = @(side) any(strcmp(varargin, 'exclusive') | strcmp(varargin, side));
  above = x(:) > lowest | (x(:) == lowest & ~is_open('exclude-lower'));
  below = x(:) < highest | (x(:) == highest & ~is_open('exclude-upper'));
  assert(all(above & below), 'Value must lie in its range.');
end

function numbers = readmatrix(file, varargin)
  % Lines of titles are passed over, and an entry that is no number is NaN.
  text = fileread(file);
  lines = regexp(text, '[^\r\n]*\S[^\r\n]*', 'match');
  separator = [regexp(text, '[,;\t]', 'match', 'once'), ' '](1);
  titles = [];
  for at = 1:2:numel(varargin)
    value = varargin{at + 1};
    if any(strcmpi(varargin{at}, {'NumHeaderLines', 'HeaderLines'}))
      titles = value;
    elseif strcmpi(varargin{at}, 'Delimiter') && ischar(value) && isscalar(sprintf(value))
      separator = sprintf(value);
    elseif ~(strcmpi(varargin{at}, 'FileType') && strcmpi(value, 'text'))
      grader_gap(sprintf('the option ''%s'' of readmatrix', varargin{at}));
    end
  end
  if any(text == '"') || any(text == 0)
    grader_gap('readmatrix for spreadsheets and for quoted text');
  end
  numbers = zeros(numel(lines), 0);
  for row = 1:numel(lines)
    entries = ostrsplit(lines{row}, separator, separator == ' ');
    numbers(:, end + 1:numel(entries)) = NaN;
    numbers(row, :) = [str2double(entries), NaN(1, columns(numbers) - numel(entries))];
  end
  if isempty(titles)
    titles = [find(any(~isnan(numbers), 2), 1), 1](1) - 1;
  end
  numbers(1:min(titles, end), :) = [];
end

function writematrix(numbers, file, varargin)
  if nargin ~= 2 || ~(isnumeric(numbers) || islogical(numbers)) || isempty(regexp(file, '\.(csv|txt|dat)$', 'once'))
    grader_gap('this form of writematrix');
  end
  dlmwrite(file, double(numbers), 'precision', '%.15g');
end

function a = hardlim(n)
  a = double(n >= 0);
end

function a = hardlims(n)
  a = 2 * (n >= 0) - 1;
end

function a = logsig(n)
  a = 1 ./ (1 + exp(-n));
end

function a = tansig(n)
  a = tanh(n);
end

function a = poslin(n)
  a = max(n, 0);
end

function n = purelin(n)
end

function y = heaviside(x)
  y = (sign(x) + 1) / 2;
end

function y = sigmf(x, parameters)
  y = 1 ./ (1 + exp(-parameters(1) * (x - parameters(2))));
end

function y = nansum(x, varargin)
  y = grader_reduce('sum', 1, x, varargin{:}, 'omitnan');
end

function y = nanmean(x, varargin)
  y = grader_reduce('mean', 1, x, varargin{:}, 'omitnan');
end
