// What a column's name suggests.
#pragma once

#include <string>

namespace foldwise {

/// "row", "index", "Unnamed: 0" and the like.
bool names_a_row(const std::string& name);

/// Those, and any id: "id", "order_id", "PassengerId".
bool names_an_id(const std::string& name);

/// "patient", "Subject No", "user_id" and the like.
bool names_a_subject(const std::string& name);

/// Those, and what a business calls its ids: "Ref", "Invoice No", "Order #". Not "Number of rooms".
bool names_a_reference(const std::string& name);

/// "fold", "is_train", "cv split" and the like.
bool names_a_split(const std::string& name);

}  // namespace foldwise
