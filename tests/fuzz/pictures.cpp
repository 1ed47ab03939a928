#include "core/formats/arrays/zip.h"
#include "core/io/base64.h"
#include "tests/fuzz/target.h"
#include "ui/course/travel_marks.h"
#include "ui/scene/picture_file.h"

namespace attnlab::fuzz {
namespace {

void runPicture(std::string_view input) {
    const Picture read = readPicture(nameOfFile(asFile("input.png", input)));
    const Picture seen = mustWork([&] {
        return prepare(
            read,
            {.width = 8, .height = 8, .patch = 4, .shortestEdge = 10, .resampling = Resampling::Bicubic});
    });
    require(seen.width == 8 && seen.height == 8, "a picture gets the model's size");
    require(mustWork([&] { return pictureFromJson(pictureJson(seen)); }) == seen,
            "a saved picture reads back");
}

Inputs pictureSeeds() {
    Inputs seeds = filesIn("tests/fixtures/pictures", ".png");
    seeds.push_back(filesIn("tests/fixtures/pictures", ".jpg").at(0));
    return seeds;
}

/// The input is what the zip holds, since a change to the zip rarely gets past its checksum.
void runFigure(std::string_view input) {
    const std::string zip = zipArchive({{"figure.json", std::string(input)}});
    const Figure read = travel::unpacked(textOfBytes(toBase64(zip)), lightTheme());
    const Figure again = mustWork([&] { return travel::unpacked(travel::packed(read), lightTheme()); });
    require(again.frame == read.frame && again.marks.size() == read.marks.size(),
            "a saved figure reads back");
    for (std::size_t i = 0; i < read.marks.size(); ++i)
        require(again.marks[i].key == read.marks[i].key &&
                    again.marks[i].shape.index() == read.marks[i].shape.index(),
                "a saved mark reads back");
}

} // namespace

const Target pictureFile{"picture", runPicture, pictureSeeds};
const Target savedFigure{"figure", runFigure, [] { return linesOfFile("tests/fuzz/seeds/figures.txt"); }};

} // namespace attnlab::fuzz
