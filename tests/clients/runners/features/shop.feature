Feature: Shop
  Scenario: passes
    When I click passes

  Scenario: fails
    When I click fails
    Then it fails

  Scenario: skips
    When I click skips
    Then it skips
