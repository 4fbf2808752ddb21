openapi: 3.0.3
info: { title: Library API, version: 1.0.0 }
servers: [{ url: /api }]
tags: [{ name: books }, { name: members }]
paths:
  /books:
    get:
      tags: [books]
      operationId: listBooks
      summary: List books
      parameters:
        - { name: genre, in: query, schema: { type: string, enum: [novel, poetry] } }
      responses: { "200": { description: The books } }
    post:
      tags: [books]
      operationId: addBook
      summary: Add a book
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/Book" } } }
      responses: { "201": { description: The book was added } }
  /books/{number}:
    get:
      tags: [books]
      operationId: getBook
      summary: Find a book
      parameters: [{ name: number, in: path, required: true, schema: { type: integer } }]
      responses: { "200": { description: The book }, "404": { description: No such book } }
  /members:
    get:
      tags: [members]
      operationId: listMembers
      summary: List members
      security: [{ staffKey: [] }]
      responses: { "200": { description: The members }, "401": { description: No key } }
components:
  securitySchemes:
    staffKey: { type: apiKey, in: header, name: X-Staff-Key }
  schemas:
    Book:
      type: object
      required: [title]
      properties:
        title: { type: string, example: Emma }
        genre: { type: string, enum: [novel, poetry] }
