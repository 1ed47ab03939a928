#pragma once

#include "core/io/safetensors.h"
#include "core/model/model.h"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <random>

namespace attnlab::test {

/// The translators of resources/models, and the folders of the tiny checkpoints.
std::vector<std::string> bundledNames();
std::vector<std::string> tinyCheckpointNames();
/// A pocket model reads only a few dozen words.
bool isPocket(const std::string& name);
/// Either kind, loaded once.
ModelPtr modelNamed(const std::string& name);
std::filesystem::path folderOf(const std::string& name);

void writeFile(const std::filesystem::path& path, std::string_view content);
nlohmann::json readJson(const std::filesystem::path& file);
std::vector<int> tokenIds(const std::vector<Token>& tokens);
/// Every site that a trace has.
std::vector<Site> sitesOf(const Trace& trace);
std::string describe(Site site);

/// The largest difference; infinite if the shapes or the masked cells differ, or at a NaN.
double gap(const Matrix& a, const Matrix& b);
/// From F32 or F16; a vector as one row.
Matrix matrixOf(const StoredTensor& stored);
Matrix gaussian(int rows, int columns, std::mt19937& random);

/// Checks a trace against a file from training/fixture_files.py, and returns the sites that were in it.
std::set<Site> checkAgainstFixture(const Trace& trace, const std::filesystem::path& file);
std::set<Site> checkAgainstFixture(const std::function<Matrix(Site)>& matrixFor,
                                   const std::filesystem::path& file);

/// A folder to damage things in, removed afterwards.
class ScratchFolder {
public:
    ScratchFolder();
    /// Starts as a copy of a model's.
    explicit ScratchFolder(const std::string& model);
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const char* name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

} // namespace attnlab::test

using attnlab::test::writeFile;
