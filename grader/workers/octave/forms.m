% Forms of MATLAB that Octave lacks or reads differently. rewrite.py and strings.py send calls here.

function varargout = grader_gap(feature)
  error('grader:gap', '%s', feature);
end

function varargout = grader_reduce(name, at, x, varargin)
  % sum, max and their like with 'all', several dimensions or 'omitnan'. The dimension is varargin{at}.
  omit = strcmpi(varargin, 'omitnan') | strcmpi(varargin, 'omitmissing');
  include = strcmpi(varargin, 'includenan') | strcmpi(varargin, 'includemissing');
  linear = strcmpi(varargin, 'linear');
  rest = varargin(~(omit | include | linear));
  extreme = any(strcmp(name, {'max', 'min'}));
  if extreme && isscalar(rest) && ~isempty(rest{1})
    varargout = {feval(name, x, rest{1})};
    varargout{1}(any(include) & (isnan(x) | isnan(rest{1}))) = NaN;
    return
  end
  [dimensions, rest] = grader_dimensions(x, at, rest);
  shape = whole = size(x, 1:max([ndims(x), dimensions]));
  order = [dimensions, setdiff(1:numel(shape), dimensions)];
  count = prod(shape(dimensions));
  shape(dimensions) = 1;
  x = reshape(permute(x, order), count, prod(shape));
  reduce = @(x) feval(name, x, rest{1:at - 1}, 1, rest{at:end});
  if any(omit) && ~extreme && any(isnan(x(:)))
    varargout = {cellfun(@(column) reduce(column(~isnan(column))(:)), num2cell(x, 1))};
  else
    [varargout{1:max(nargout, 1)}] = reduce(x);
  end
  if extreme && any(include)
    varargout{1}(any(isnan(x), 1)) = NaN;
  end
  if any(linear) && nargout > 1
    positions = permute(reshape(1:numel(x), whole), order);
    varargout{2} = positions(varargout{2} + count * (0:columns(x) - 1));
  end
  for k = find(~cellfun('isempty', varargout))
    varargout{k} = reshape(varargout{k}, shape);
  end
end

function [dimensions, rest] = grader_dimensions(x, at, rest)
  % Takes the dimension out of the arguments, and fills in any that stand before it.
  rest(end + 1:at - 1) = {[]};
  dimensions = [find(size(x) ~= 1, 1), 1](1);
  if numel(rest) >= at && (isnumeric(rest{at}) || strcmpi(rest{at}, 'all'))
    dimensions = merge(ischar(rest{at}), 1:ndims(x), rest{at}(:).');
    rest(at) = [];
  end
end

function y = grader_round(x, digits, kind)
  if nargin > 2 && strcmpi(kind, 'significant')
    digits = digits - floor(log10(abs(x) + (x == 0))) - 1;
  elseif ischar(digits) || (nargin > 2 && ~strcmpi(kind, 'decimals'))
    grader_gap('this form of round');
  end
  y = round(x .* 10 .^ digits) ./ 10 .^ digits;
end

function z = grader_dot(x, y, varargin)
  % Octave's refuses logicals.
  z = dot(x + 0, y + 0, varargin{:});
end

function total = grader_plus(total, varargin)
  % A sum in which some term is a string.
  for term = varargin
    if isnumeric(total) && isnumeric(term{1})
      total = total + term{1};
    else
      total = [grader_string(total), grader_string(term{1})];
    end
  end
end

function text = grader_string(value)
  if iscell(value) && isscalar(value)
    text = grader_string(value{1});
  elseif ischar(value) && rows(value) <= 1
    text = value;
  elseif islogical(value) && isscalar(value)
    text = merge(value, 'true', 'false');
  elseif isnumeric(value) && isscalar(value)
    text = num2str(value);
  else
    grader_gap('string arrays');
  end
end

function text = grader_lines(items)
  % A string array that is only shown.
  text = char(cellfun(@grader_string, items, 'UniformOutput', false));
end

function results = grader_draw(name, count)
  % A struct takes the assignments that a graphics object would, such as `ax.FontSize = 12`.
  results = cell(1, count);
  results(:) = {struct()};
  if any(strcmp(name, {'xlim', 'ylim', 'zlim', 'clim', 'caxis'}))
    results(:) = {[0, 1]};
  elseif any(strcmp(name, {'hsv', 'jet', 'lines', 'parula', 'turbo'}))
    results(:) = {zeros(256, 3)};
  end
end

function settings = rng(seed, varargin)
  if nargout
    settings = struct('Type', 'twister', 'Seed', 0, 'State', {{rand('state'), randn('state')}});
  end
  if nargin && isstruct(seed)
    rand('state', seed.State{1});
    randn('state', seed.State{2});
  elseif nargin && ~strcmpi(seed, 'shuffle')  % the clock as a seed would make marks change between runs
    seed = merge(ischar(seed), 0, double(seed));
    rand('state', [seed, grader_seed()]);
    randn('state', [seed, grader_seed(), 1]);
  end
end

function status = fclose(stream)
  % 'all' would close the driver's own streams.
  if ischar(stream)
    grader_flush();
  else
    builtin('fclose', stream);
  end
  if nargout
    status = 0;
  end
end

function grader_flush()
  for stream = [stdout, stderr, fopen('all')(:).']
    [~, mode] = fopen(stream);
    if ~strncmp(mode, 'r', 1) || any(mode == '+')
      fflush(stream);
    end
  end
end

function grader_assert(condition, varargin)
  % Unless it is given a logical, Octave's compares its first two arguments.
  if isnumeric(condition) && ischar(varargin{1})
    condition = condition ~= 0;
  end
  assert(condition, varargin{:});
end

function grader_throw(thrown, method)
  if isstruct(thrown)
    error(struct('message', thrown.message, 'identifier', thrown.identifier));
  end
  feval(method, thrown);
end

function nothing = grader_empty(varargin)
  nothing = [];
  if nargin
    nothing = zeros(varargin{:});
  end
end

function [positional, varargout] = grader_options(given, most, fields)
  % Up to `most` optional arguments, and a struct of the name-value pairs after them for each list of `fields`.
  names = [fields{:}];
  starts_pairs = @(at) mod(numel(given) - at, 2) && ischar(given{at}) && any(strcmpi(given{at}, names));
  count = 0;
  while count < min(most, numel(given)) && ~starts_pairs(count + 1)
    count += 1;
  end
  positional = given(1:count);
  if mod(numel(given) - count, 2)
    error('Octave:invalid-fun-call', 'function called with too many inputs, or with a name that has no value');
  end
  varargout = repmat({struct()}, size(fields));
  for at = count + 1:2:numel(given)
    name = names(strcmpi(given{at}, names));
    if isempty(name) && ischar(given{at})
      name = names(strncmpi(given{at}, names, numel(given{at})));
    end
    if ~isscalar(name)
      error('Octave:invalid-fun-call', '%s is not a name that the function takes', strtrim(disp(given{at})));
    end
    owner = find(cellfun(@(own) any(strcmp(name, own)), fields), 1);
    varargout{owner}.(name{1}) = given{at + 1};
  end
end

function [text, status] = __makeinfo__(text, varargin)
  % Octave's own starts another program, to word some of its errors.
  status = 0;
end
