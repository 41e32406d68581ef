package_name_override: tablelog_client
literal_enums: true
post_hooks: [python ../repair.py]
# The generator would leave out the archive's routes, whose media type it does not know.
content_type_overrides:
  application/jsonl: application/octet-stream
