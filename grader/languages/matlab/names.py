"""What is known about the functions of MATLAB and its toolboxes."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


GRAPHICS = _words("""
addpoints animatedline annotation area axes axis bar bar3 barh beep box boxchart camlight caxis cla clabel clc
clf clim close colorbar colormap colororder commandwindow contour contour3 contourf daspect datetick dbclear
dbstop drawnow errorbar exportgraphics ezplot fcontour figure fill fimplicit findall findobj fontname fontsize
fplot fsurf gca gcf get getframe grid groot heatmap hgexport histogram hold home hsv image imagesc imshow jet
legend light lighting line lines linkaxes loglog mesh meshc movegui msgbox nexttile orient parula patch pause
pbaspect pcolor pie plot plot3 plotmatrix polarplot print quiver quiver3 rectangle rotate3d saveas savefig
scatter scatter3 semilogx semilogy set sgtitle shading shg snapnow stairs stem stem3 subplot subtitle surf
surfc text tiledlayout title turbo uistack view waitbar waitforbuttonpress xlabel xlim xline xscale xtickangle
xtickformat xticklabels xticks ylabel ylim yline yscale ytickangle ytickformat yticklabels yticks yyaxis
zlabel zlim zoom zticks
""")
"""These do nothing in a worker, which has no screen and nobody at it."""

CONSTANTS = _words("containers eps false Inf inf NaN nan pi true")
COMMON = _words("""
abs accumarray acos all any arrayfun asin atan atan2 blkdiag bsxfun cat ceil cell cell2mat cell2struct cellfun
cellstr char chol circshift class complex cond conj contains conv corrcoef cos cosh cov cross csvread cummax
cummin cumprod cumsum deal det diag diff disp dlmread dot double eig endsWith error evalc exp expm eye fclose
feval fft fgetl fieldnames fileread find fix flip fliplr flipud floor fopen fprintf full func2str getfield
horzcat ifft imag importdata ind2sub int32 int64 int8 interp1 intersect inv isa iscell ischar iscolumn isempty
isequal isfield isfinite isinf isKey islogical ismember isnan isnumeric isobject isprop isreal isrow isscalar
issorted isstruct isvector keys kron length linspace load log log10 log1p log2 logical logspace lower mat2cell
mat2str max mean median meshgrid min mod mode nchoosek ndgrid ndims nnz norm num2cell num2str numel ones
orderfields permute pinv polyfit polyval prod qr rand randi randn randperm rank readmatrix real regexp
regexprep rem repelem repmat reshape rmfield rng round setdiff setfield sign sin single sinh size sort sortrows
sparse sprintf sqrt squeeze startsWith std str2double str2func strcat strcmp strcmpi strfind string strjoin
strrep strsplit strtrim struct struct2cell structfun sub2ind sum svd tan tanh trace transpose tril triu uint8
union unique upper values var vecnorm vertcat xor zeros
""")
"""What a rubric's lines may call without its being taken for the student's."""

OPERATOR_METHODS = {
    "+": "plus uplus",
    "-": "minus uminus",
    "*": "mtimes",
    ".*": "times",
    "/": "mrdivide",
    "./": "rdivide",
    "\\": "mldivide",
    "^": "mpower",
    ".^": "power",
    "==": "eq",
    "~=": "ne",
    "<": "lt",
    ">": "gt",
    "<=": "le",
    ">=": "ge",
    "'": "ctranspose",
    ".'": "transpose",
    "[": "horzcat vertcat",
    "(": "subsref subsasgn",
}

_WAITS = "the function gets everything that it needs as arguments"
_ALONE = "while it is graded, code may start no other program"
REFUSED = {
    **dict.fromkeys(["input", "keyboard", "kbhit"], _WAITS),
    **dict.fromkeys(["exit", "quit"], "return the result"),
    **dict.fromkeys(["system", "unix", "dos"], _ALONE),
}
"""Calls that would fail in a worker anyway, and what to say in place of Octave's own message."""

BASE_MATLAB = _words("""
allfinite allunique anymissing anynan array2table categorical cell2table combinations compose
configureDictionary convertCharsToStrings convertStringsToChars count createArray datetime dictionary digraph
discretize duration erase extract extractAfter extractBefore extractBetween fillmissing findgroups graph
groupcounts groupsummary histcounts import isapprox isbetween ismissing isoutlier isuniform join lsqminnorm
mape matches matlab memoize missing namedargs2cell normalize numunique pad paddata pageinv pagemldivide
pagenorm pagesvd RandStream readcell readlines readmatrix readtable replace resize reverse rmmissing rmse
smoothdata split splitapply splitlines strings strip struct2table table table2array tensorprod timetable
topkrows trimdata writematrix writetable addprop copy isvalid notify writecell writelines xlsread
""")
"""Adds to Octave's own list of what it lacks, which stops at older releases."""

MATLAB_OPTIONS = _words("""
all comparisonmethod datavariables econ endpoints fro includemissing includenan last legacy like linear lower
matrix missingplacement native omitmissing omitnan reverse rows significant sorted stable tiebreaker upper
vector
""")
"""Options that MATLAB's functions take and some of Octave's do not."""

_TOOLBOXES = {
    "Deep Learning Toolbox": """
        compet crossentropy dlarray dlfeval dlgradient dlnetwork extractdata feedforwardnet fullyconnect
        hardlim hardlims leakyrelu learnp logsig mae mapminmax mapstd mse netsum normc normr onehotencode
        patternnet perceptron poslin purelin radbas relu satlin satlins sgdmupdate softmax sse sumsqr
        tansig trainNetwork""",
    "Statistics and Machine Learning Toolbox": """
        binopdf binornd bootstrp boxplot confusionmat corr crosstab crossval cvpartition datasample
        dummyvar exprnd fitcecoc fitcensemble fitcknn fitclinear fitcnb fitcsvm fitctree fitglm fitlm
        geomean glmfit glmval grpstats gscatter harmmean kmeans kmedoids knnsearch ksdensity kurtosis
        lasso lassoglm linkage mad mahal mnrfit mnrval mvnpdf mvnrnd nanmax nanmean nanmedian nanmin
        nanstd nansum nanvar normcdf norminv normpdf normrnd pca pdist pdist2 perfcurve poissrnd
        randsample range regress ridge silhouette skewness squareform tabulate tiedrank trimmean unidrnd
        unifrnd zscore""",
    "Symbolic Math Toolbox": """
        dirac heaviside hessian jacobian kroneckerDelta matlabFunction subs sym syms symsum vpa""",
    "Optimization Toolbox": """
        fmincon fminunc fsolve intlinprog linprog lsqcurvefit lsqlin lsqnonlin optimoptions quadprog""",
    "Signal Processing Toolbox": "buffer butter downsample filtfilt findpeaks rssq sinc upsample",
    "Image Processing Toolbox": "imbinarize imfilter immse mean2 padarray std2",
    "Fuzzy Logic Toolbox": "sigmf",
    "Parallel Computing Toolbox": "gpuArray parpool",
}
TOOLBOX_OF = {name: toolbox for toolbox, names in _TOOLBOXES.items() for name in names.split()}
