#include "core/formats/arrays/read.h"

#include "core/formats/arrays/npy.h"
#include "core/formats/arrays/tensor_arrays.h"
#include "core/io/files.h"

#include <limits>

namespace attnlab {
namespace {

std::string lowerExtension(const std::filesystem::path& path) {
    std::string extension = pathText(path.extension());
    for (char& c : extension)
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return extension;
}

} // namespace

FileArrays readArrays(const std::filesystem::path& path, const TextOptions& options) {
    const std::string extension = lowerExtension(path);
    const std::string name = pathText(path.filename());
    if (extension == ".safetensors" || extension == ".npy" || extension == ".npz")
        refuseTableOptions(options, name);
    if (std::error_code ignored; extension == ".safetensors")
        return safetensorsArrays(fileBytes(path, is_regular_file(path, ignored)
                                                     ? std::numeric_limits<std::size_t>::max()
                                                     : maxFileBytes),
                                 name);
    const bool binary = extension == ".npy" || extension == ".npz";
    const BytesPtr bytes = fileBytes(path, binary ? maxFileBytes : maxTextFileBytes);
    const std::string start = bytes->start(npyMagic.size());
    if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5)
        throw pickleRefusal(name);
    if (start.starts_with("\xD0\xCF\x11\xE0")) // .xls, and a workbook with a password.
        throw officeRefusal();
    if (start.starts_with("PK\3\4") || extension == ".npz")
        return npzArrays(bytes);
    if (start == npyMagic || extension == ".npy")
        return {{npyArray(bytes, name)}};
    return parseTextArrays(bytes->whole(), name, options);
}

} // namespace attnlab
