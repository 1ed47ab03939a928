#include "core/model/patch_embedding.h"

#include <numeric>

namespace attnlab {
namespace {

class PatchLabels final : public Tokenizer {
public:
    explicit PatchLabels(GridShape grid) : grid_(grid) {}

    std::vector<Token> encode(std::string_view) const override { return {}; }
    std::vector<Token> encodeInput(std::string_view, std::optional<std::string_view>) const override {
        return {};
    }
    std::string decode(std::span<const int>) const override { return {}; }
    Token token(int id) const override {
        if (id == 0)
            return {.text = "[CLS]", .special = true};
        return {id, 'r' + std::to_string((id - 1) / grid_.columns) + 'c' +
                        std::to_string((id - 1) % grid_.columns)};
    }
    int size() const override { return 1 + grid_.rows * grid_.columns; }

private:
    GridShape grid_;
};

Site positionPatches(Pass& pass, const PatchEmbedding& embedding) {
    const Site site{Kind::Encoder, Stage::Position};
    const int patches = embedding.grid.rows * embedding.grid.columns;
    if (embedding.learned == embedding.grid) {
        std::vector<int> rows(1 + patches);
        std::iota(rows.begin(), rows.end(), 0);
        return pass.lookUp(site, embedding.positions, rows);
    }
    const Matrix table = embedding.positions.matrix();
    Matrix rows = Matrix::Zero(1 + patches, table.cols());
    rows.row(0) = table.row(0);
    for (int patch = 0; patch < patches; ++patch)
        for (const GridTap tap : bicubicTaps(embedding.learned, embedding.grid, patch))
            rows.row(1 + patch) += tap.weight * table.row(1 + tap.index);
    return pass.record(site, std::move(rows),
                       recipe::Interpolated{embedding.positions, embedding.learned, embedding.grid});
}

} // namespace

Site embedPatches(Pass& pass, const PatchEmbedding& embedding) {
    const recipe::Projection projection{{Kind::Encoder, Stage::Pixels}, embedding.projection};
    Matrix rows = project(pass[projection.input], projection);
    rows.row(0) = embedding.classToken.vector();
    const Site embedded = pass.record({Kind::Encoder, Stage::Embedding}, std::move(rows),
                                      recipe::EmbeddedPatches{projection, embedding.classToken});
    return pass.sum({Kind::Encoder, Stage::Input}, {embedded, positionPatches(pass, embedding)});
}

std::shared_ptr<const Tokenizer> patchLabels(GridShape grid) {
    return std::make_shared<PatchLabels>(grid);
}

} // namespace attnlab
