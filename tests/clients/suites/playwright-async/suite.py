import asyncio
import os

from playwright.async_api import async_playwright


class AddressPage:
    def __init__(self, page):
        self.city = page.locator("[name=city]")


async def main():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.connect(os.environ["SERVER"])
        page = await browser.new_page()
        page.set_default_timeout(3000)
        await page.goto(os.environ["SITE"])
        await AddressPage(page).city.fill("Oslo")
        await page.locator('[id="1st:zip"]').fill("1")
        await page.locator("p").locator(".primary").first.click()
        await page.click("//button[@id='go']")
        await page.get_by_role("link", name="Ask for help").click()


asyncio.run(main())
