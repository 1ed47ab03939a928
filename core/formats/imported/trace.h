#pragma once

#include "core/formats/imported/run.h"

#include <array>

namespace attnlab {

/// What a scene asks of an array that doesn't say what it is.
struct ImportShowing {
    std::optional<Kind> kind; ///< For a square whose kind is not given.
    bool asScores = false;    ///< For weights that may be scores.

    bool operator==(const ImportShowing&) const = default;
};

/// Has Weights, and Scores if the run does. In Scores a finite mask is −∞.
class ImportedTrace final : public Trace {
public:
    using Mask = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

    explicit ImportedTrace(ImportedRun run, const ImportShowing& showing = {});

    std::shared_ptr<const Model> model() const override { return nullptr; }
    const Intervention& intervention() const override { return none_; }
    const std::vector<Token>& queries(Kind kind) const override { return tokens_[indexOf(kind)].queries; }
    const std::vector<Token>& keys(Kind kind) const override { return tokens_[indexOf(kind)].keys; }
    const std::vector<Token>& written() const override { return written_; }
    const std::string& output() const override { return run_.output; }
    int layers(Kind kind) const override;
    int heads(Kind kind) const override;
    bool knowsKind(Kind kind) const override;
    bool has(Site site) const override;
    Matrix matrix(Site site) const override;
    float scale(Kind) const override { return 1; }
    std::vector<Candidate> candidates(int, int) const override { return {}; }

    /// With the kind and the scores that it is shown with.
    const ImportedRun& run() const { return run_; }
    /// The half that a decoder's queries can't see, if these weights of that kind leave it empty.
    std::optional<Mask> causalMask(Kind kind, const Matrix& weights) const;

private:
    struct Sides {
        std::vector<Token> queries;
        std::vector<Token> keys;
    };

    static std::size_t indexOf(Kind kind) { return static_cast<std::size_t>(kind); }
    const NumberSource* numbersAt(Site site) const;

    ImportedRun run_;
    std::array<Sides, 3> tokens_;
    std::vector<Token> written_;
    Intervention none_;
};

} // namespace attnlab
