#include "workbook/relationships.hpp"

#include <filesystem>

#include "workbook/strings.hpp"
#include "workbook/xml.hpp"

namespace foldwise {
namespace {

class RelationshipsReader final : public XmlReader {
 public:
  explicit RelationshipsReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

  Relationships relationships;

 private:
  void open(std::string_view element) override {
    if (element != "Relationship") return;
    const std::string_view type = attribute("Type");
    const std::filesystem::path target = (folder_ / plain_string(attribute("Target"))).lexically_normal();
    relationships[std::string(attribute("Id"))] = {std::string(type.substr(type.rfind('/') + 1)),
                                                   target.relative_path()};
  }

  std::filesystem::path folder_;
};

}  // namespace

Relationships read_relationships(const Package& package, const std::string& part) {
  const std::filesystem::path path = part;
  const std::string list = path.parent_path() / "_rels" / (path.filename().string() + ".rels");
  RelationshipsReader reader(path.parent_path());
  reader.parse(package.read(list), list);
  return std::move(reader.relationships);
}

std::string related_part(const Relationships& relationships, std::string_view type) {
  for (const auto& [identifier, relationship] : relationships) {
    if (relationship.type == type) return relationship.part;
  }
  return {};
}

}  // namespace foldwise
