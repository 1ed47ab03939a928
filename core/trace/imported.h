#pragma once

#include "core/error.h"
#include "core/io/arrays/read.h"
#include "core/trace/trace.h"

namespace attnlab {

/// What to show of a file.
struct ImportChoice {
    std::string array; ///< The name of an ImportOption; the first if empty.
    int batch = 0;
    std::vector<std::string> tokens; ///< In place of the file's own labels; see readTokens().

    bool operator==(const ImportChoice&) const = default;
};

/// One thing that can be shown: an array, or the encoder, decoder and cross arrays of one run.
struct ImportOption {
    std::string name;
    int batches = 1;
};

/// Attention that was computed elsewhere. Immutable, and cheap to copy.
class ImportedAttention {
public:
    /// Throws an Error if none of the arrays has numbers.
    explicit ImportedAttention(FileArrays file);

    /// Never empty; the likeliest to be attention comes first.
    std::vector<ImportOption> options() const;

    /// A compact JSON object that holds everything, for a saved lecture to embed.
    std::string toJson() const;
    static ImportedAttention fromJson(std::string_view text);

    /// What the user should know about a trace of this: rows that don't sum to 1, missing numbers.
    std::vector<Message> notesOn(const Trace& trace) const;

    struct Contents;
    friend TracePtr traceOf(const ImportedAttention& attention, const ImportChoice& choice);

private:
    std::shared_ptr<const Contents> contents_;
};

/// Reads any format in docs/formats.md.
ImportedAttention readAttention(const std::filesystem::path& path, const TextOptions& options = {});

/// A trace with Weights, and Scores if the file has them. Unless its name tells the kind, a square array is
/// Encoder attention and any other is Cross. Tokens without labels are numbered; written() may be empty.
TracePtr traceOf(const ImportedAttention& attention, const ImportChoice& choice = {});

} // namespace attnlab
