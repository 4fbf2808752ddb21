require 'json'
require 'selenium-webdriver'

HELP = { link_text: 'Ask for help' }.freeze

options = Selenium::WebDriver::Chrome::Options.new(args: JSON.parse(ENV['BROWSER_ARGUMENTS']))
driver = Selenium::WebDriver.for(:chrome, options: options)
begin
  driver.get(ENV['SITE'])
  driver.find_element(name: 'city').send_keys('Oslo')
  driver.find_element(:id, '1st:zip').send_keys('1')
  driver.find_element(:class => "primary").click
  driver.find_element(xpath: %q(//button[@id="go"])).click
  driver.find_element(HELP).click
ensure
  driver.quit
end
