// A system's OpenAPI document, for the schemas of its commands.

export class Contract {
  #schemas;
  #commands;

  constructor(document) {
    this.#schemas = document.components.schemas;
    const [, { post }] = Object.entries(document.paths).find(([path]) => path.endsWith("/commands"));
    this.#commands = this.resolve(post.requestBody.content["application/json"].schema);
  }

  /** Follows `$ref`, and turns "this or null" into `nullable`. A field's own description outranks its type's. */
  resolve({ $ref, anyOf, ...own }) {
    if ($ref) return { ...this.resolve(this.#schemas[$ref.split("/").pop()]), ...own };
    const members = anyOf ?? (own.discriminator ? null : own.oneOf);
    if (!members)
      return own.enum?.includes(null) ? { ...own, enum: own.enum.filter((v) => v !== null), nullable: true } : own;
    const { oneOf, ...rest } = own;
    const kinds = members.filter((member) => member.type !== "null").map((member) => this.resolve(member));
    const merged = kinds.every((kind) => kind.enum) ? { enum: kinds.flatMap((kind) => kind.enum) } : {};
    return { ...kinds[0], ...merged, ...rest, nullable: kinds.length < members.length };
  }

  /** Whether the game has a command of this type. */
  takes(type) {
    return type in this.#commands.discriminator.mapping;
  }

  /** The member of a tagged union that has this tag. */
  member(union, tag) {
    return this.resolve({ $ref: union.discriminator.mapping[tag] });
  }

  /** The schema of the part of a command that a JSON pointer names. */
  at(command, pointer = "") {
    let [schema, value] = [this.member(this.#commands, command.type), command];
    for (const part of pointer.split("/").slice(1)) {
      if (schema.discriminator) schema = this.member(schema, value[schema.discriminator.propertyName]);
      [schema, value] = [this.resolve(schema.items ?? schema.properties[part]), value?.[part]];
    }
    return schema;
  }
}
