#include "core/io/files.h"
#include "core/io/safetensors.h"
#include "core/math/tensor.h"
#include "tests/core/model_support.h"

#include <cstring>

using namespace attnlab;
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

std::string safetensorsBytes(const std::string& header, const std::string& data) {
    std::string bytes(8, '\0');
    const std::uint64_t length = header.size();
    std::memcpy(bytes.data(), &length, 8);
    return bytes + header + data;
}

} // namespace

TEST_CASE("A file is read whole, or refused with the cause", "[files]") {
    const test::ScratchFolder folder;
    writeFile(folder / "图.txt", std::string("n\0w", 3));
    CHECK(readFile(folder / "图.txt") == std::string("n\0w", 3));
    CHECK_THROWS_WITH(readFile(folder / "missing"), Contains("Cannot read"));
    CHECK_THROWS_WITH(readFile(folder.path()), Contains("Cannot read"));
}

TEST_CASE("Every 16-bit number is read exactly, wherever it lies in the file", "[safetensors]") {
    const test::ScratchFolder folder;
    std::string data;
    for (int bits = 0; bits < 1 << 16; ++bits)
        data += {static_cast<char>(bits & 0xFF), static_cast<char>(bits >> 8)};
    const std::string header = R"({"t": {"dtype": "F16", "shape": [65536], "data_offsets": [0, 131072]}})";
    writeFile(folder / "f", safetensorsBytes(header + GENERATE("", " "), data));
    const StoredTensor stored = readSafetensors(folder / "f").at("t");
    const Vector halves = Tensor("t", stored.file, stored.bytes, NumberType::F16, 1, 1 << 16).vector();
    const Vector brains = Tensor("t", stored.file, stored.bytes, NumberType::BF16, 1, 1 << 16).vector();

    const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    int wrong = 0;
    for (int i = 0; i < 1 << 16; ++i) {
        const auto bits = static_cast<std::uint16_t>(i);
        wrong += !same(halves(i), Eigen::numext::bit_cast<Eigen::half>(bits));
        wrong += !same(brains(i), Eigen::numext::bit_cast<Eigen::bfloat16>(bits));
    }
    CHECK(wrong == 0);
}

TEST_CASE("A safetensors header that lies is refused", "[safetensors]") {
    const auto [header, message] = GENERATE(table<std::string, std::string>({
        {R"({"t": {"dtype": "F32", "shape": [3], "data_offsets": [0, 12]}})", "cut off"},
        {R"({"t": {"dtype": "F32", "shape": [1], "data_offsets": [0, 8]}})", "don't fit its shape"},
        {R"({"t": {"dtype": "F32", "shape": [4294967296, 4294967296], "data_offsets": [0, 0]}})",
         "don't fit"},
        {R"({"t": {"dtype": "F32", "shape": [-2], "data_offsets": [0, 8]}})", "doesn't describe"},
        {R"({"t": {"dtype": "F32", "shape": [2], "data_offsets": [8, 0]}})", "doesn't describe"},
        {R"({"t": {"shape": [2], "data_offsets": [0, 8]}})", "doesn't describe"},
        {R"({"t": 3})", "doesn't describe"},
        {R"({"t": {"dtype": "U8", "shape": [8], "data_offsets": [0, 8]},
             "u": {"dtype": "U8", "shape": [1], "data_offsets": [7, 8]}})",
         "overlap"},
        {R"({"t": )", "not valid JSON"},
        {"PK", "not a safetensors file"},
    }));
    const test::ScratchFolder folder;
    writeFile(folder / "weights", safetensorsBytes(header, "12345678"));
    CHECK_THROWS_WITH(readSafetensors(folder / "weights"), Contains("weights") && Contains(message));
}
