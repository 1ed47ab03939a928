#include "core/families/machine_memory.h"
#include "tests/core/model_support.h"

#include <set>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace attnlab;
using Catch::Contains;
using nlohmann::json;

namespace {

/// Makes a tiny checkpoint's widths 128 times as large, with zeros in half precision. Returns their bytes.
std::uint64_t inflate(const test::ScratchFolder& folder, const std::set<std::int64_t>& widths,
                      const char* type) {
    constexpr int factor = 128;
    json config = test::readJson(folder / "config.json");
    for (const char* key :
         {"hidden_size", "intermediate_size", "head_dim", "d_model", "encoder_ffn_dim", "decoder_ffn_dim"})
        if (config.contains(key))
            config[key] = config[key].get<int>() * factor;
    writeFile(folder / "config.json", config.dump());

    json header;
    std::uint64_t end = 0;
    for (auto [name, tensor] : readSafetensors(folder / "model.safetensors")) {
        std::uint64_t bytes = 2;
        for (std::int64_t& size : tensor.shape) {
            size *= widths.contains(size) ? factor : 1;
            bytes *= static_cast<std::uint64_t>(size);
        }
        header[name] = {{"dtype", type}, {"shape", tensor.shape}, {"data_offsets", {end, end + bytes}}};
        end += bytes;
    }
    const std::uint64_t length = header.dump().size();
    writeFile(folder / "model.safetensors",
              std::string(reinterpret_cast<const char*>(&length), sizeof length) + header.dump());
    resize_file(folder / "model.safetensors", sizeof length + length + end);
    return end;
}

} // namespace

#ifdef __GLIBC__
TEST_CASE("Half-precision weights stay in their file, fused and offset ones too", "[families]") {
    const auto [name, widths, type] = GENERATE(table<std::string, std::set<std::int64_t>, const char*>({
        {"gpt-neox", {12, 16, 48}, "F16"},
        {"gemma3", {6, 8, 12, 24}, "BF16"},
        {"qwen3", {6, 8, 12, 24}, "BF16"},
        {"bart", {8, 10, 12}, "F16"},
        {"marian", {8, 10, 12}, "F16"},
        {"mpnet", {8, 12}, "F16"},
    }));
    INFO(name);
    const test::ScratchFolder folder(name);
    const auto weights = static_cast<double>(inflate(folder, widths, type));
    const auto allocated = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = allocated();
    const ModelPtr model = loadModel(folder.path());
    Request request{.text = "a"};
    if (model->info().decoderLayers > 0)
        request.generate = 1;
    const TracePtr trace = model->run(request);
    CHECK(allocated() - before < weights / 20); // Less than a copy of any one layer's queries, as floats.
}
#endif

TEST_CASE("A model too large for the memory is refused, by the size that its weights really take",
          "[families]") {
    const test::ScratchFolder folder("gpt-neox");
    const std::uint64_t weights = inflate(folder, {12, 16, 48}, "F16");
    CHECK(loadModelWithin(weights * 3 / 2, folder.path())->info().maxTokens == 24);
    CHECK_THROWS_WITH(loadModelWithin(weights * 5 / 4, folder.path()),
                      Contains("too large for this machine"));

    CHECK_THROWS_WITH(requireMemoryFor("lab/big", 6'840'000'000, 8'000'000'000),
                      Contains("lab/big") && Contains("take 6.8 GB") && Contains("the 8 GB of memory"));
    CHECK_NOTHROW(requireMemoryFor("lab/small", 100'000'000));
    CHECK_THROWS_WITH(requireMemoryFor("lab/huge", std::uint64_t{1} << 50), Contains("too large"));
}

TEST_CASE("A text whose trace would not fit beside the weights is refused", "[families]") {
    const ModelPtr model = loadModelWithin(40'000, test::folderOf("gpt2"));
    CHECK_NOTHROW(model->run({.text = "abc"}));
    CHECK_THROWS_WITH(model->run({.text = std::string(24, 'a')}), Contains("too long"));
}
