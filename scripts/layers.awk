# Checks that the folders of src/ depend one way. The first file is docs/architecture.md, whose table
# says which folders each one uses. A folder may include those, and what they use in turn. They must
# stand above it in the table, which rules out circles.
BEGIN { FS = "|" }

FNR == NR && /^\| `src\/[a-z]+\/` / {
    split($2, path, "/")
    layer = path[2]
    count = split($4, used, /[^a-z]+/)
    for (i = 1; i <= count; i++)
        for (below in layers)
            if ((used[i], below) in may_include)
                may_include[layer, below] = 1
    layers[layer] = may_include[layer, layer] = 1
}

FNR != NR && /^#include "[a-z]+\// {
    split(FILENAME, path, "/")
    split($0, header, /["\/]/)
    if (!((path[2], header[2]) in may_include)) {
        print FILENAME ":" FNR ": by docs/architecture.md, " path[2] " does not use " header[2]
        failed = 1
    }
}

END { exit failed }
