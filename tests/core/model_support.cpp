#include "tests/core/model_support.h"

#include "core/io/files.h"
#include "core/io/safetensors.h"
#include "core/math/tensor.h"

#include <algorithm>
#include <fstream>

namespace attnlab::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> foldersIn(const fs::path& parent) {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent))
        if (fs::exists(entry.path() / "config.json"))
            names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

Site siteNamed(std::string name) {
    std::ranges::replace(name, '/', ' ');
    std::istringstream parts(name);
    std::string kind, stage;
    int layer = 0, head = 0;
    parts >> kind >> stage >> layer >> head;
    return {kindNamed(kind).value(), stageNamed(stage).value(), layer, head};
}

} // namespace

std::vector<std::string> bundledNames() {
    std::vector<std::string> names = foldersIn("resources/models");
    std::erase_if(names, [](const std::string& name) { return name.starts_with("tiny-"); });
    return names;
}

bool isPocket(const std::string& name) {
    return name.ends_with("-pocket");
}

std::vector<std::string> tinyCheckpointNames() {
    return foldersIn("tests/fixtures/families");
}

fs::path folderOf(const std::string& name) {
    const fs::path tiny = fs::path("tests/fixtures/families") / name;
    return fs::exists(tiny) ? tiny : fs::path("resources/models") / name;
}

ModelPtr modelNamed(const std::string& name) {
    static std::map<std::string, ModelPtr> models;
    ModelPtr& model = models[name];
    if (!model)
        model = loadModel(folderOf(name));
    return model;
}

void writeFile(const std::filesystem::path& path, std::string_view content) {
    // Beside it first, so that whoever has the old file open keeps it whole.
    const std::filesystem::path partial = path.parent_path() / "partial";
    REQUIRE(std::ofstream(partial, std::ios::binary) << content << std::flush);
    std::filesystem::rename(partial, path);
}

nlohmann::json readJson(const fs::path& file) {
    return nlohmann::json::parse(readFile(file));
}

std::vector<int> tokenIds(const std::vector<Token>& tokens) {
    std::vector<int> ids(tokens.size());
    std::ranges::transform(tokens, ids.begin(), &Token::id);
    return ids;
}

std::vector<Site> sitesOf(const Trace& trace) {
    std::vector<Site> sites;
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross})
        for (const StageInfo& info : allStages())
            for (int layer = 0; layer <= trace.layers(kind); ++layer)
                for (int head = 0; head <= trace.heads(kind); ++head)
                    if (const Site site{kind, info.stage, layer, head}; trace.has(site))
                        sites.push_back(site);
    return sites;
}

std::string describe(Site site) {
    return Message("%1/%2/%3/%4", nameOf(site.kind), nameOf(site.stage), site.layer, site.head).english();
}

double gap(const Matrix& a, const Matrix& b) {
    if (a.rows() != b.rows() || a.cols() != b.cols() || a.hasNaN() || b.hasNaN())
        return INFINITY;
    return (a.array() == b.array()).select(0.0F, (a - b).cwiseAbs()).maxCoeff();
}

Matrix gaussian(int rows, int columns, std::mt19937& random) {
    std::normal_distribution<float> normal;
    Matrix values(rows, columns);
    std::generate_n(values.data(), values.size(), [&] { return normal(random); });
    return values;
}

Matrix matrixOf(const StoredTensor& stored) {
    const auto columns = static_cast<int>(stored.shape.back());
    const int rows = stored.shape.size() == 1 ? 1 : static_cast<int>(stored.shape[0]);
    const NumberType type = stored.type == "F16" ? NumberType::F16 : NumberType::F32;
    return Tensor("", stored.file, stored.bytes, type, rows, columns).matrix();
}

std::set<Site> checkAgainstFixture(const Trace& trace, const fs::path& file) {
    return checkAgainstFixture([&](Site site) { return trace.matrix(site); }, file);
}

std::set<Site> checkAgainstFixture(const std::function<Matrix(Site)>& matrixFor, const fs::path& file) {
    std::set<Site> checked;
    for (const auto& [name, stored] : readSafetensors(file)) {
        const Site site = siteNamed(name);
        const Matrix expected = matrixOf(stored);
        const Matrix all = matrixFor(site);
        Matrix kept(all.rows(), std::min<Eigen::Index>(all.cols(), 16));
        for (int c = 0; c < kept.cols(); ++c)
            kept.col(c) = all.col(c * all.cols() / kept.cols());
        INFO(name);
        CHECK(gap(kept, expected) <= 1e-4);
        checked.insert(site);
    }
    return checked;
}

ScratchFolder::ScratchFolder()
    : path_(fs::temp_directory_path() / ("attnlab-test-" + std::to_string(std::random_device()()))) {
    fs::create_directory(path_);
}

ScratchFolder::ScratchFolder(const std::string& model) : ScratchFolder() {
    fs::copy(folderOf(model), path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace attnlab::test
