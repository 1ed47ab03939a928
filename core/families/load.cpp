#include "core/families/families.h"
#include "core/io/files.h"

namespace attnlab {
namespace {

/// The folder's name; or "owner/model" for …/models--owner--model/snapshots/COMMIT in the Hugging Face cache.
std::string modelNameOf(const std::filesystem::path& folder) {
    std::error_code ignored;
    const std::filesystem::path path =
        (std::filesystem::absolute(folder, ignored) / "").lexically_normal().parent_path();
    constexpr std::string_view cached = "models--";
    std::string name = pathText(path.parent_path().parent_path().filename());
    if (path.parent_path().filename() != "snapshots" || !name.starts_with(cached))
        return pathText(path.filename());
    name.erase(0, cached.size());
    if (const std::size_t dashes = name.find("--"); dashes != std::string::npos)
        name.replace(dashes, 2, "/");
    return name;
}

} // namespace

ModelPtr loadModel(const std::filesystem::path& folder, const StopRequested& stop) {
    std::error_code ignored;
    if (!std::filesystem::exists(folder / "config.json", ignored))
        throw Error("%1 is not a model's folder: it has no config.json.", pathText(folder));
    const ModelConfig config(folder / "config.json");
    throwIfStopped(stop);
    return loadBundled(folder, modelNameOf(folder), config);
}

} // namespace attnlab
