#pragma once

#include "core/formats/arrays/read.h"
#include "core/formats/imported/run.h"

namespace attnlab {

/// What to show of a file.
struct ImportChoice {
    std::string array; ///< One of ImportedAttention::arrays(); the first if empty.
    int batch = 0;
    std::vector<std::string> tokens; ///< In place of the file's own labels; see readTokens().
    AxisOrder axes;                  ///< Assumed if empty.
    std::optional<Kind> kind;        ///< For an array whose name has none.

    bool operator==(const ImportChoice&) const = default;
};

/// What can still be chosen of one array.
struct ImportOption {
    std::string name;
    AxisOrder axes; ///< Empty for a part that was saved, whose axes are settled.
    int batches = 1;
};

/// Attention that was computed elsewhere: a file, or the part of one that was saved. Immutable, and cheap to
/// copy. Copies are equal.
class ImportedAttention {
public:
    /// Throws an Error if none of the arrays has numbers.
    explicit ImportedAttention(FileArrays file);
    /// See savedJson().
    static ImportedAttention fromJson(std::string_view text);

    /// Each is an array, or the kinds of one run. Never empty; the likeliest to be attention comes first.
    std::vector<std::string> arrays() const;
    /// How the file was read, and what was left out of it.
    const std::vector<Message>& account() const;

    // These throw an Error if the choice doesn't fit the file.

    ImportOption option(const ImportChoice& choice = {}) const;
    /// Unless its name tells the kind, a causal triangle is Decoder attention, another square Encoder, and
    /// the rest Cross. Tokens without labels are numbered.
    ImportedRun run(const ImportChoice& choice = {}) const;

    bool operator==(const ImportedAttention&) const = default;

    struct Contents;

private:
    explicit ImportedAttention(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

    std::shared_ptr<const Contents> contents_;
};

/// Reads any format in docs/formats.md.
ImportedAttention readAttention(const std::filesystem::path& path, const TextOptions& options = {});

TracePtr traceOf(const ImportedAttention& attention, const ImportChoice& choice = {});

} // namespace attnlab
